"""How to add an optional part. calcgate is on no package index, so it is installed from its own folder."""


def needs_extra(what: str, extra: str) -> str:
    commands = f'`./run extras {extra}` or `pip install ".[{extra}]"`'
    return f"{what} needs the extra `{extra}`. In the folder of calcgate, run {commands}."
