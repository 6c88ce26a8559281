"""An import-linter contract. Its own acyclic_siblings misses a circle through a package's __init__.py."""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, output


class NoCircles(Contract):
    def check(self, graph, verbose):
        imports = {module: set(graph.find_modules_directly_imported_by(module)) for module in graph.modules}
        circles = []
        while True:
            try:
                TopologicalSorter(imports).prepare()
            except CycleError as error:
                circle = error.args[1][::-1]
                circles.append(circle)
                imports[circle[0]].remove(circle[1])
            else:
                return ContractCheck(kept=not circles, metadata={"circles": circles})

    def render_broken_contract(self, check):
        for circle in check.metadata["circles"]:
            output.print_error(" -> ".join(circle))
