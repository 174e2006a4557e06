"""The contracts that import-linter lacks. pyproject.toml names them."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import find_spec
from pathlib import Path

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class _Rule(Contract):
    def faults(self, graph: ImportGraph) -> list[str]:
        raise NotImplementedError

    def check(self, graph: ImportGraph, verbose: bool) -> ContractCheck:
        faults = self.faults(graph)
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for fault in check.metadata["faults"]:
            output.print_error(fault)


class NoPrivateImports(_Rule):
    """No module imports a `_name` from another, nor a `_module` from another package."""

    def faults(self, graph: ImportGraph) -> list[str]:
        root = Path(find_spec("brelan").origin).parent
        found = []
        for path in sorted(root.rglob("*.py")):
            package = ".".join(path.relative_to(root.parent).parts[:-1])
            for name in _imported(path):
                parts = name.removeprefix(f"{package}._").split(".")
                if name.startswith("brelan.") and any(part.startswith("_") for part in parts):
                    found.append(f"{path.relative_to(root)} imports {name}.")
        return found


def _imported(path: Path) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names += [origin + alias.name for alias in node.names]
    return names


class NoCircles(_Rule):
    """No modules import each other in a circle, even for types, except the `core` ones."""

    core = fields.SetField(subfield=fields.StringField())

    def faults(self, graph: ImportGraph) -> list[str]:
        imports = {
            module: graph.find_modules_directly_imported_by(module) for module in graph.modules
        }
        # The layers hold what the core imports from outside the kernel.
        for module in self.core:
            inside = {name for name in imports[module] if name.startswith("brelan.kernel")}
            imports[module] = inside - self.core
        # With the core taken as one module, a circle through any part of it shows.
        imports["the core"] = set().union(*(imports.pop(module) for module in self.core))
        for module, names in imports.items():
            imports[module] = {"the core" if name in self.core else name for name in names}
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return [" imports ".join(reversed(error.args[1]))]
        return []


class PartsImportNoGame(_Rule):
    """A family's parts serve its games, and never import one."""

    def faults(self, graph: ImportGraph) -> list[str]:
        def is_game(name: str) -> bool:
            return name.startswith("brelan.games.") and name.count(".") == 3 and "parts" not in name

        return [
            f"{module} imports {name}."
            for module in sorted(graph.find_matching_modules("brelan.games.*.parts.*"))
            for name in graph.find_modules_directly_imported_by(module)
            if is_game(name)
        ]
