/* Moves that the server has not answered, kept on the device in case the page goes away. */

const table = () => document.getElementById("forms").dataset;

// Only this page's own entry is removed: another tab may be waiting at the same address.
let keptAt = null;

/** Keep this for the present table, or with null keep nothing. */
export function keep(unsent) {
  withStorage((storage) => {
    if (keptAt) storage.removeItem(keptAt);
    keptAt = unsent && table().address;
    if (unsent) storage.setItem(keptAt, JSON.stringify({ ...unsent, shownTo: table().shownTo }));
  });
}

/** What an earlier page left for this table, or for the deal link that it began from. */
export function recall() {
  return withStorage((storage) => {
    const read = (address) => JSON.parse(storage.getItem(address));
    keptAt = [table().address, table().beganAt].find((address) => isOwn(read(address)));
    return keptAt && read(keptAt);
  });
}

/** A game has one owner, but a deal link is the same for whoever has the device next. */
function isOwn(kept) {
  return kept && (!kept.shownTo || table().marks?.split(" ").includes(kept.shownTo));
}

/** Storage throws when it is blocked or full, and play must go on without it. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
