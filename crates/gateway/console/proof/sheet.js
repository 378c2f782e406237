// Lets anyone save a receipt, and a GM the log, and says how to check one against the other.

import { copyable } from "../access/copyable.js";
import { Listing } from "../access/listing.js";
import { h } from "../dom.js";
import { logName, saveFile, saveLog } from "../log-file.js";
import { Problem } from "../skald-client/index.js";
import { button, sheet } from "../widgets.js";

/** @import { Receipt } from "skald-client" */

/**
 * @param {object} page
 * @param {import("../api.js").Api} page.api
 * @param {{ id: string, kind: string }} page.game
 * @param {boolean} page.mayExport
 * @param {() => Receipt} page.held The one that came with this page's last move, or as it opened.
 * @param {() => void} redraw
 * @param {() => void} back
 * @returns {import("../table.js").Screen}
 */
export function openProof({ api, game, mayExport, held }, redraw, back) {
  /** @type {Listing<{ key: string, retired: string[] }>} */
  const keys = new Listing(() => api.get("/v1/key"), redraw);
  let [problem, saved, receiptName] = ["", "", ""];

  /** @param {() => Promise<string>} save Resolves to the file's name. */
  const saving = (save) => async () => {
    try {
      [saved, problem] = [`Saved as ${await save()}.`, ""];
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      [saved, problem] = ["", `Nothing was saved. ${error.message}`];
    }
    redraw();
  };

  /** @param {Receipt} receipt */
  function saveReceipt(receipt) {
    receiptName = `receipt-${game.id}-${receipt.receipt.seq}.json`;
    saveFile(receiptName, new Blob([`${JSON.stringify(receipt)}\n`], { type: "application/json" }));
    return receiptName;
  }

  const saveHeld = saving(async () => saveReceipt(held()));
  const saveNewest = saving(async () => saveReceipt(await api.get(`/v1/games/${game.id}/receipt`)));
  const exportLog = saving(() => saveLog(api, game).then(() => logName(game)));

  /** @param {{ key: string, retired: string[] }} server */
  const command = ({ key, retired }) =>
    [
      `skald verify ${logName(game)}`,
      ...[key, ...retired].map((each) => `--key ${each}`),
      ...(receiptName ? [`--receipt ${receiptName}`] : []),
    ].join(" ");

  const draw = () =>
    sheet(
      { title: "Proof", back, problem },
      h("h3", {}, "Your receipt"),
      h(
        "p",
        {},
        "A receipt is the server's signature on the game up to a moment. If any of that is changed later, your receipt shows it. It gives away no secrets.",
      ),
      h(
        "div.row",
        {},
        button("Save my receipt", saveHeld, { icon: "scroll", look: "primary" }),
        button("Save one as of now", saveNewest),
      ),
      h("p.hint", {}, "Yours goes up to your last move, or to when this page opened if that was later."),
      h("h3", {}, "The log"),
      mayExport
        ? [
            h("p", {}, "Every move and roll in one sealed file. It shows everything, hidden or not."),
            h("div.row", {}, button("Export the log", exportLog, { icon: "scroll" })),
          ]
        : h("p", {}, "The log holds every move and roll, secrets too. Ask the game master for it afterwards."),
      keys.notice("The server's key"),
      keys.value && copyable("To check the log, run", command(keys.value), redraw),
      h("p.hint.saved", { role: "status" }, saved),
    );
  return { draw };
}
