"""The scenarios that give one hash in every language. `scenarios.txt` describes them."""

import struct

import pytest

import formicary as fm


def harvest(_):
    def sighting(p):
        beside = [p - 8] * (p >= 8) + [p - 1] * (p % 8 > 0) + [p + 1] * (p % 8 < 7)
        links = [(to, 8) for to in beside + [p + 8] * (p < 56)]
        return fm.Sighting(p, (p % 8 * 8, p // 8 * 8), links)

    places, units, ore = [sighting(p) for p in range(64)], [0] * 4, {27: 30, 62: 30}
    colony = fm.Colony(seed=7)
    colony.set_depot(1, 0, (0, 0))
    for unit in range(4):
        colony.add_unit(unit, 0)
    for tick in range(400):
        if tick == 200:
            colony = fm.Colony.load(colony.save())
        for unit, at in enumerate(units):
            colony.see(unit, [places[at]])
            if at in ore:
                colony.see_supply(unit, at, at, ore[at])
        colony.tick()
        for unit, at in enumerate(units):
            order = colony.order(unit)
            if order.route:
                units[unit] = order.route[0]
                colony.entered(unit, order.route[0])
            elif order.intent == "fetch":
                taken = min(1, ore[at])
                ore[at] -= taken
                colony.loaded(unit, order.target, taken)
            elif order.intent == "deliver":
                colony.unloaded(unit)
    return colony.save().encode()


def waves(_):
    speed = {"name": "speed", "kind": "number", "min": 2, "max": 9, "threat": 2}
    gun = {"name": "gun", "kind": "choice", "options": ["pea", "laser"], "threat": [0, 1]}
    director = fm.Director({"genes": [speed, gun]}, seed=7)
    for level in range(12):
        if level == 6:
            director = fm.Director.load(director.save())
        enemies = director.wave["enemies"]
        fast = sum(enemy["genes"]["speed"] > 6 for enemy in enemies)
        tallies = [
            {"id": it["id"], "spawned": 5, "near_misses": 3 * (it["genes"]["gun"] == "laser")}
            for it in enemies
        ]
        director.next(fast // 2, 45, enemies=tallies)
    return director.save().encode()


def bots(folder):
    bot, state = fm.Bot.load((folder / "bot.json").read_text()), b""
    for t in range(200):
        if t == 100:
            bot = fm.Bot.load(bot.save(memory=True))
        readings = [(7 * t + 13 * i) % 60 for i in range(8)] + [400 - t, 5 * t % 80 - 40]
        state += struct.pack("<ff", *bot.act(readings))
    return state + bot.save(memory=True).encode()


@pytest.mark.parametrize("scenario", [harvest, waves, bots])
def test_the_state_hash_is_that_of_every_other_language(scenario, repository):
    folder = repository / "crates/formicary/examples"
    digest = 0xCBF29CE484222325
    for byte in scenario(folder):
        digest = (digest ^ byte) * 0x100000001B3 % 2**64
    expected = (folder / "scenarios.txt").read_text().splitlines()
    assert f"{scenario.__name__} {digest:016x}" in expected
