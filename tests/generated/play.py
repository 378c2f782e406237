"""Plays with the package that `openapi-python-client` wrote to skald_api/."""

import json
import os

from skald_api import AuthenticatedClient, models
from skald_api.api.default import create_game, export_log, import_log, read_game, send_command

client = AuthenticatedClient(base_url=os.environ["SKALD_URL"], token=os.environ["SKALD_ADMIN_KEY"])

setup = models.ChoresSetup.from_dict({"prices": {"Ice Wand": 5}})
assert setup.to_dict() == {"prices": {"Ice Wand": 5}}
game = create_game.sync(client=client, body=models.ChoresNewGame(kind="chores", setup=setup))
assert isinstance(game, models.Created), game

command = models.ChoresAddHeroCommand(type_="add_hero", id="wren", name="Wren")
answer = send_command.sync(game.id, client=client, body=command)
assert isinstance(answer, models.Answer), answer
event = answer.events[0]
assert isinstance(event, models.ChoresHeroAddedEvent), event

view = read_game.sync(game.id, client=client)
assert isinstance(view, models.ChoresGameView), view

# Under --strict, an ignore that hides no error is an error.
typo = models.ChoresAddHeroCommand(type_="add_heor", id="bo", name="Bo")  # type: ignore[arg-type]
misspelt = send_command.sync(game.id, client=client, body=typo)
assert isinstance(misspelt, models.Problem), misspelt

log = export_log.sync(game.id, client=client)
assert log is not None and not isinstance(log, models.Problem), log
imported = import_log.sync(client=client, body=log)
assert isinstance(imported, models.Created) and imported.id == game.id, imported

heroes: list[str] = [hero.name for hero in view.state.heroes]
print(json.dumps({"added": event.data.name, "version": event.version, "heroes": heroes, "misspelt": misspelt.status}))
