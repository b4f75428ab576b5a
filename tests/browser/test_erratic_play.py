"""Random gestures, reloads and network faults. `ERRATIC_SEEDS=60` tries more than the usual one."""

import os
from dataclasses import replace
from random import Random

import pytest

from app.engine.actions import Command
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.game import begin
from app.play.positions import logged_actions
from tests.browser.erratic import ErraticNetwork, HastyPlayer

EVENTS = 36


@pytest.mark.site(rate_limit=False)
@pytest.mark.parametrize("seed", range(1, 1 + int(os.environ.get("ERRATIC_SEEDS", "1"))))
def test_the_table_ends_equal_to_the_server_with_every_move_played_once(
    site, table, console_errors, seed
):
    site.solver.search = lambda task: replace(task, seconds=0.05).run()
    chance, rules = Random(seed), list(GAMES.values())[seed % len(GAMES)]
    network = ErraticNetwork(table, chance)
    player = HastyPlayer(table, begin(deal(rules, str(seed))), chance)
    table.open(f"/deal/{rules.name}/{seed}")

    def log():
        with site.db.read() as tx:
            game_id = table.page.url.rpartition("/")[2]
            return [str(action) for action in logged_actions(tx, game_id, 1, 10 * EVENTS)]

    def reload():
        network.abandon()
        table.page.reload()

    def rewind():
        # The player cannot know how far it will go, so here alone they wait.
        table.page.evaluate("document.querySelector('#menu [value=rewind]').click()")
        network.drain()
        for action in log()[len(player.meant) :]:
            assert action == "undo"
            player.mean(Command.UNDO)

    weights = {
        player.place: 9,
        player.draw: 4,
        player.undo: 1,
        player.ask: 1,
        network.go_on: 10,
        reload: 1.5,
        rewind: 0.5,
    }
    player.place()
    player.draw()
    for event in chance.choices(list(weights), list(weights.values()), k=EVENTS):
        event()
    player.draw()
    network.drain()

    assert log() == player.meant != []
    table.assert_equals_server()
    table.expect_none(".loose, .waiting, .held, #offline:not(:empty)")
    provoked = ("Failed to load resource", "Failed to fetch", "timeout")
    console_errors[:] = [text for text in console_errors if not any(p in text for p in provoked)]
