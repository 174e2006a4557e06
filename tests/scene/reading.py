"""Reading a scene's marks, notes and winners."""


def winners(scene):
    return [seat for seat, picture in enumerate(scene.seats) if picture.won]


def marked(scene):
    return {z.id: {z.cards[n] for n in z.marked} for z in scene.zones if z.marked}


def notes(scene):
    return {zone.id: zone.note for zone in scene.zones if zone.note}
