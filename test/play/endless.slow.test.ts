import { expect, test } from "vitest";
import { fight, folderWith } from "../support/fight.ts";
import { duel } from "./games.ts";

test("bots are stopped when the match never ends", () => {
  const cwd = folderWith({ "endless.fight": duel.replace("win f by knockout", "f.opponent.health = 9") });
  expect(fight(["play", "endless", "--auto"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Does it ever end?"),
  });
});
