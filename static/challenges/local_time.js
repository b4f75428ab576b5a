/* A tournament's closing time, typed and shown in the device's own time zone. */

const { lang } = document.documentElement;
const inWords = new Intl.DateTimeFormat(lang === "en" ? "en-GB" : lang, {
  weekday: "long",
  day: "numeric",
  month: "long",
  year: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

function showLocally() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = inWords.format(new Date(time.dateTime));
  }
}

showLocally();
document.addEventListener("htmx:after:swap", showLocally);

// The browser knows the offset on the chosen day, which summer time can make another than today's.
document.getElementById("tournament")?.addEventListener("formdata", ({ formData }) => {
  const moment = new Date(`${formData.get("day")}T${formData.get("time")}`).toJSON();
  if (moment) formData.set("closes_at", moment);
});
for (const note of document.querySelectorAll("[data-with-script]")) {
  note.textContent = note.dataset.withScript;
}
