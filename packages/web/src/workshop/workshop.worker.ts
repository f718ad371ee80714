// All that Write, Tune and Balance do with a game's rules. It is one script, so that the page carries the engine once.
import { reportExamples } from "@fight/language-server";
import { expose } from "comlink";
import { withBot, withMend } from "../balance/adopting.ts";
import { answerOn, stopPool } from "../balance/pool.ts";
import { search } from "../balance/searches.ts";
import { choicesOf, study } from "../balance/studies.ts";
import { tune, tuningOf } from "../tune/model.ts";
import { serveLanguage } from "../write/language-server.ts";
import { newHouseRules, pathsOf, publishable } from "./opening.ts";

const api = {
  serveLanguage,
  reportExamples,
  tuningOf,
  tune,
  choicesOf,
  study,
  search,
  stopPool,
  answerOn,
  withMend,
  withBot,
  newHouseRules,
  pathsOf,
  publishable,
};

export type WorkshopApi = typeof api;

expose(api);
