export const en = {
  "coach.all": "Coach: your costliest cards",
  "coach.good": "Coach: a good card",
  "coach.working": "The coach has been through {done} of {rounds} rounds…",
  "coach.partly": "The coach got through {done} of {rounds} rounds.",
  "coach.busy": "It has been asked a lot, so try again later.",
  "coach.none": "This server has no coach.",
  "coach.notYours": "The coach goes only through your own games, once they are played to the end.",
  "coach.noChoices": "You chose no card yourself in this game.",
  "coach.clean": {
    one: "Well played: your {count} choice was good.",
    other: "Well played: all {count} of your choices were good.",
  },
  "coach.choices": { one: "{count} choice", other: "{count} choices" },
  "coach.mistakes": { one: "{count} mistake", other: "{count} mistakes" },
  "coach.inaccuracies": { one: "{count} inaccuracy", other: "{count} inaccuracies" },
  "coach.order": "The costliest come first.",
  "coach.caveat":
    "These are a model’s estimates, from what you could know at the time. It counts only your points in that round.",
  "coach.plot": "Points, round by round",
  "coach.where": "Round {round}, trick {trick}",
  "coach.verdict.mistake": "Mistake",
  "coach.verdict.inaccuracy": "Inaccuracy",
  "coach.cost": "about {cost} points",
  "coach.trick": "On the table",
  "coach.lead": "It was your lead.",
  "coach.blackbeard": "Someone else still held Blackbeard.",
  "coach.earlier": "Earlier tricks of the round",
  "coach.chosen": "Played",
  "coach.better": "Better",
  "coach.replay": "See it in the replay",

  // Why another card was better, by the server's word
  "coach.why.kept_blackbeard":
    "You could have given Blackbeard away: he could not have taken this trick.",
  "coach.why.exposed_blackbeard":
    "Blackbeard could take this trick himself, and cost you 10 points.",
  "coach.why.could_duck":
    "Your card beat those on the table. {best} could not have taken the trick.",
  "coach.why.wasted_joker":
    "No Joker was needed: {best} could not have cost a point here. Keep it for a dear trick.",
  "coach.why.missed_free_trick":
    "You played last to a trick with no points. Taking it with {best} was free.",
  "coach.why.kept_pirate": "You could have given {best} away, without taking the trick.",
  "coach.why.kept_high_card":
    "This was the moment to shed {best}. A high card that you keep takes tricks later.",
  "coach.why.led_high": "A lower lead, {best}, was less likely to take the trick.",
  "coach.noWhy":
    "There is no one plain reason, but {best} took fewer points over the ways that the hidden cards could lie.",
};
