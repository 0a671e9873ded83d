"""Reads who handed in what from a Gradescope export."""

import yaml

from mrlab.classroom.trees import Item, Unreadable, reading

METADATA = "submission_metadata.yml"

type Submitters = dict[str, tuple[list[dict[str, str]], str]]


def read_submitters(metadata: Item) -> Submitters:
    """For each folder, its people (`name`, `sid`, `email`) and when it was handed in.

    The file holds every earlier result too, and can be far larger than the submissions, so it is
    read as a stream. That also keeps an id such as 00123 as text.
    """
    assert metadata.open
    found: Submitters = {}
    # For each open collection: the key being read, None between keys, or "-" in a list.
    path: list[str | None] = []
    anchors: dict[str | None, str] = {}
    try:
        with reading(METADATA), metadata.open() as file:
            for event in yaml.parse(file, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
                if isinstance(event, yaml.CollectionStartEvent):
                    if path[1:] == [":submitters", "-"]:
                        found[str(path[0])][0].append({})
                    path.append("-" if isinstance(event, yaml.SequenceStartEvent) else None)
                    continue
                if isinstance(event, yaml.CollectionEndEvent):
                    path.pop()
                elif isinstance(event, yaml.ScalarEvent | yaml.AliasEvent) and path:
                    if isinstance(event, yaml.ScalarEvent):
                        anchors[event.anchor] = event.value
                    text = anchors.get(event.anchor, "")
                    if path[-1] is None:
                        path[-1] = text
                        found.setdefault(str(path[0]), ([], ""))
                        continue
                    _keep(found, path, text)
                if path and path[-1] != "-":
                    path[-1] = None
    except (yaml.YAMLError, LookupError) as error:
        raise Unreadable(f"{METADATA} is not as Gradescope writes it: {error}.") from error
    return found


def _keep(found: Submitters, path: list[str | None], text: str) -> None:
    match path:
        case [str(folder), ":created_at"]:
            found[folder] = (found[folder][0], text)
        case [str(folder), ":submitters", "-", ":name" | ":sid" | ":email" as key]:
            found[folder][0][-1][key[1:]] = text.strip()
