// The whole guest list, held on the phone, with the taps that the server has yet to show laid over it.
import { RequestQueue } from "./request-queue.js";
import { searchKey } from "./search-key.js";

const MILLISECONDS_BETWEEN_FETCHES = 400;
const MILLISECONDS_TO_RETRY = 2000;
const SECONDS_TO_ANSWER = 8;
const { link } = document.getElementById("door").dataset;

export const queue = new RequestQueue({ name: "door", link, route: "taps/" });
// Its `guests` are null until the list has first arrived.
export const served = { guests: null, members: [], finished: false };
let fetching = false;
let outOfDate = false;

export const isKnownAs = (guest, id) => Boolean(id) && (guest.id === id || guest.walk_in_key === id);

export function guestsNow() {
  let guests = (served.guests ?? []).map((guest) => ({ ...guest }));
  for (const { key, does, mark, guest: id, name, namesakes, undoes } of [...queue.landed, ...queue.unsent]) {
    const guest = guests.find((each) => isKnownAs(each, id));
    if (does !== "walk-in") {
      if (guest) guest[does] = mark;
    } else if (mark !== guests.some((each) => isKnownAs(each, undoes ?? key))) {
      const paid = Boolean(guest?.paid);
      if (mark) guests.push({ id: key, name, namesakes, search_key: searchKey(name), came: true, paid });
      else guests = guests.filter((each) => !isKnownAs(each, undoes));
      if (guest) guest.spare_tickets += mark ? -1 : 1;
    }
  }
  return guests;
}

// The group's members who are not on tonight's list.
export function membersNow() {
  const walkIns = [...queue.landed, ...queue.unsent].filter(({ does }) => does === "walk-in");
  return served.members.filter((member) => !walkIns.filter(({ name }) => name === member.name).pop()?.mark);
}

async function fetchList() {
  const included = new Set(queue.landed);
  const patience = new AbortController();
  setTimeout(() => patience.abort(), SECONDS_TO_ANSWER * 1000);
  const reply = await fetch(`${link}guests/`, { signal: patience.signal });
  Object.assign(served, await reply.json());
  queue.landed = queue.landed.filter((tap) => !included.has(tap));
  document.dispatchEvent(new Event("door:list"));
}

async function refresh() {
  outOfDate = true;
  if (fetching) return;
  fetching = true;
  while (outOfDate) {
    outOfDate = false;
    const failed = await fetchList().catch(() => true);
    if (failed && !document.body.classList.contains("link-gone")) outOfDate = true;
    // A long list costs the server more, so it is asked for less often: a second for each thousand guests.
    const pause = failed ? MILLISECONDS_TO_RETRY : Math.max(MILLISECONDS_BETWEEN_FETCHES, served.guests.length);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  fetching = false;
}

document.addEventListener("live:swapped", refresh);
queue.addEventListener("change", () => queue.landed.length && refresh());
refresh();
queue.send();
