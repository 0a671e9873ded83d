"""The command reference, from the same help texts as `--help`."""

import inspect
from collections.abc import Iterator

from click import Command, Context, Group, Option

from mrlab.site.markdown import as_text, table


def reference(app: Group) -> str:
    top = Context(app, info_name="mrlab", **app.context_settings)
    commands = list(_leaves(top))
    index = [
        [f"[`{c.command_path}`](#{c.command_path.replace(' ', '-')})", _paragraphs(c.command)[0]]
        for c in commands
    ]
    parts = [*_paragraphs(app)[1:], table(["Command", "Does"], index), *map(_section, commands)]
    return "\n\n".join(parts)


def _leaves(context: Context) -> Iterator[Context]:
    if not isinstance(context.command, Group):
        yield context
        return
    for name, command in context.command.commands.items():
        if not command.hidden:
            yield from _leaves(Context(command, context, name))


def _paragraphs(command: Command) -> list[str]:
    return [as_text(text) for text in inspect.cleandoc(command.help or "").split("\n\n")]


def _section(context: Context) -> str:
    command = context.command
    options = [p for p in command.params if isinstance(p, Option) and not p.hidden]
    records = {option: option.get_help_record(context) or ("", "") for option in options}
    usage = [
        context.command_path,
        *(piece for parameter in command.params for piece in parameter.get_usage_pieces(context)),
        *(records[option][0] for option in options if option.required),
        *["[OPTIONS]"] * any(not option.required for option in options),
        *["ARGS..."] * (command.callback is None),  # It takes Hadoop's own arguments.
    ]
    parts = [f"## {context.command_path}", *_paragraphs(command)]
    parts.append(f"```text\n{' '.join(usage)}\n```")
    if options:
        rows = [[f"`{form}`", as_text(about)] for form, about in records.values()]
        parts.append(table(["Option", "Means"], rows))
    return "\n\n".join(parts)
