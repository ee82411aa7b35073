"""What users rely on, a fact to a line.

At a release: `python -m tests.formats.surface > tests/formats/surface.txt`.
"""

import asyncio
import dataclasses
import inspect
import re
from unittest.mock import MagicMock

import click

import lapel
import lapel_cloud.cli
import lapel_cloud.settings
import lapel_edge.cli
import lapel_edge.settings
from lapel_cloud.dashboard.app import create_dashboard
from lapel_cloud.service.web import create_app
from lapel_edge.mcp.server import build_server
from lapel_edge.ui.app import ROUTERS, SITE
from lapel_shared.system.settings import Section
from lapel_shared.web.site import create_site

PROGRAMS = {"lapel": lapel_edge.cli.main, "lapel-cloud": lapel_cloud.cli.main}
SETTINGS = {"device": lapel_edge.settings.Settings, "cloud": lapel_cloud.settings.Settings}


def commands(group=PROGRAMS, above=""):
    for name, command in group.items():
        yield above + name, command
        yield from commands(getattr(command, "commands", {}), f"{above}{name} ")


def flags(command):
    options = (each for each in command.params if isinstance(each, click.Option))
    return [flag for option in options for flag in (*option.opts, *option.secondary_opts)]


def setting_keys(section):
    for name, value in section():
        if isinstance(value, Section):
            yield from (f"{name}.{key}" for key in setting_keys(type(value)))
        else:
            yield name


def command_lines():
    for name, command in commands():
        yield name
        yield from (f"{name} {flag}" for flag in flags(command) if flag != "--json")
        for each in command.params:
            choices = getattr(each.type, "choices", ())
            yield from (f"{name} {each.opts[0]}={choice}" for choice in choices)
        if needed := sum(each.required for each in command.params):
            yield f"{name} needs {needed}"


def route_lines():
    unused = MagicMock()
    sites = {
        "page": create_site(SITE, unused, ROUTERS),
        "dashboard": create_dashboard(unused, unused),
        "node": create_app(unused, unused, unused),
    }
    for site, app in sites.items():
        for path, methods in app.openapi()["paths"].items():
            for method, operation in methods.items():
                yield (route := f"{site} {method.upper()} {re.sub(r'{.*?}', '*', path)}")
                given = operation.get("parameters", ())
                yield from (f"{route}?{each['name']}" for each in given if each["in"] == "query")


def python_lines(name, thing):
    yield name
    if inspect.isfunction(thing):
        for place, each in enumerate(inspect.signature(thing).parameters.values()):
            where = "keyword" if each.kind == each.KEYWORD_ONLY else place
            yield f"{name}({where}: {each.replace(annotation=each.empty)})"
    elif inspect.isclass(thing):
        yield from (f"{name} is a {base.__name__}" for base in thing.__mro__[1:-1])
        if dataclasses.is_dataclass(thing):
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(thing))
        for member, value in vars(thing).items():
            if not member.startswith("_"):
                yield from python_lines(f"{name}.{member}", value)


def tool_lines():
    for tool in asyncio.run(build_server(None).list_tools()):
        name = f"mcp {tool.name}"
        yield f"{name} needs {' '.join(tool.input_schema.get('required', ['nothing']))}"
        yield from (f"{name} takes {field}" for field in tool.input_schema["properties"])
        yield from (f"{name} gives {field}" for field in tool.output_schema["properties"])


def surface():
    return {
        *command_lines(),
        *route_lines(),
        *tool_lines(),
        *(line for n in lapel.__all__ for line in python_lines(f"python {n}", getattr(lapel, n))),
        *(f"setting {side} {key}" for side, each in SETTINGS.items() for key in setting_keys(each)),
    }


if __name__ == "__main__":
    print("\n".join(sorted(surface())))
