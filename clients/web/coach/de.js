export const de = {
  "coach.all": "Trainer: deine teuersten Karten",
  "coach.good": "Trainer: gut gespielt",
  "coach.working": "Der Trainer hat {done} von {rounds} Runden durchgesehen …",
  "coach.partly": "Der Trainer hat {done} von {rounds} Runden geschafft.",
  "coach.busy": "Er wurde oft gefragt. Versuch es später noch einmal.",
  "coach.none": "Dieser Server hat keinen Trainer.",
  "coach.notYours":
    "Der Trainer sieht sich nur deine eigenen Spiele an, wenn sie zu Ende gespielt sind.",
  "coach.noChoices": "In diesem Spiel hast du keine Karte selbst gewählt.",
  "coach.clean": {
    one: "Stark: Deine {count} Entscheidung war gut.",
    other: "Stark: Alle deine {count} Entscheidungen waren gut.",
  },
  "coach.choices": { one: "{count} Entscheidung", other: "{count} Entscheidungen" },
  "coach.mistakes": { one: "{count} Fehler", other: "{count} Fehler" },
  "coach.inaccuracies": { one: "{count} Ungenauigkeit", other: "{count} Ungenauigkeiten" },
  "coach.order": "Die teuersten stehen oben.",
  "coach.caveat":
    "Das sind Schätzungen eines Modells, nach dem, was du damals wissen konntest. Es zählt nur deine Punkte in der Runde.",
  "coach.plot": "Punkte, Runde für Runde",
  "coach.where": "Runde {round}, Stich {trick}",
  "coach.verdict.mistake": "Fehler",
  "coach.verdict.inaccuracy": "Ungenau",
  "coach.cost": "etwa {cost} Punkte",
  "coach.trick": "Auf dem Tisch",
  "coach.lead": "Du hast ausgespielt.",
  "coach.blackbeard": "Jemand anderes hatte noch Blackbeard.",
  "coach.earlier": "Frühere Stiche der Runde",
  "coach.chosen": "Gespielt",
  "coach.better": "Besser",
  "coach.replay": "Im Spielverlauf ansehen",

  // Why another card was better, by the server's word
  "coach.why.kept_blackbeard":
    "Du hättest Blackbeard loswerden können: Er hätte diesen Stich nicht gemacht.",
  "coach.why.exposed_blackbeard":
    "Blackbeard konnte diesen Stich selbst machen und dich 10 Punkte kosten.",
  "coach.why.could_duck":
    "Deine Karte lag über denen auf dem Tisch. {best} hätte den Stich nicht gemacht.",
  "coach.why.wasted_joker":
    "Der Joker war nicht nötig: {best} hätte hier nichts gekostet. Heb ihn für einen teuren Stich auf.",
  "coach.why.missed_free_trick":
    "Du warst zuletzt dran, und im Stich lag kein Punkt. Ihn mit {best} zu nehmen, war umsonst.",
  "coach.why.kept_pirate": "Du hättest {best} loswerden können, ohne den Stich zu machen.",
  "coach.why.kept_high_card":
    "Hier hättest du {best} loswerden sollen. Eine hohe Karte, die bleibt, macht später Stiche.",
  "coach.why.led_high": "Ein kleineres Ausspiel, {best}, hätte den Stich seltener gemacht.",
  "coach.noWhy":
    "Einen einfachen Grund gibt es nicht, aber über die möglichen Verteilungen kostete {best} weniger Punkte.",
};
