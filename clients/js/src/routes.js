// Made from clients/generator/routes.py by .ci/generate. Do not edit.

/** @import { Caller, Paged } from "./caller.js" */
/** @import { Patience } from "./patience.js" */
/** @import * as wire from "./protocol.js" */
import { Emitter } from "./emitter.js";

const segment = encodeURIComponent;

/**
 * The routes of a `Client`.
 * @template {Record<string, unknown>} Events
 * @extends {Emitter<Events>}
 */
export class ServerRoutes extends Emitter {
  #caller;

  /** @param {Caller} caller */
  constructor(caller) {
    super();
    this.#caller = caller;
  }

  /**
   * The server's release, features, push services and sign-in providers.
   * @param {Patience} [patience]
   * @returns {Promise<wire.ServerInfo>}
   */
  serverInfo(patience = {}) {
    return this.#caller.ask("/v1/server", {}, patience);
  }

  /**
   * The public tables. `order` is `oldest`, the default, or `newest`.
   * @param {{ status?: string, order?: string, after?: string | null, limit?: number } & Patience} [query]
   * @returns {Paged<wire.TablePage, wire.TableSnapshot>}
   */
  publicTables({ status = "waiting", order, after, limit, ...patience } = {}) {
    return this.#caller.page(
      "tables",
      "/v1/tables",
      { query: { status, order, after, limit } },
      patience,
    );
  }

  /**
   * A look at a table. Unlike `watch`, it does not show the player as present.
   * @param {string} tableId
   * @param {Patience} [patience]
   * @returns {Promise<wire.TableSnapshot>}
   */
  snapshot(tableId, patience = {}) {
    return this.#caller.ask(`/v1/tables/${segment(tableId)}`, {}, patience);
  }

  /**
   * All that happened at an ended table, with every hand and the seed of its deals.
   * @param {string} tableId
   * @param {Patience} [patience]
   * @returns {Promise<wire.GameRecord>}
   */
  record(tableId, patience = {}) {
    return this.#caller.ask(`/v1/tables/${segment(tableId)}/record`, {}, patience);
  }

  /**
   * Any player's statistics, rating and rank.
   * @param {string} playerId
   * @param {Patience} [patience]
   * @returns {Promise<wire.Profile>}
   */
  profile(playerId, patience = {}) {
    return this.#caller.ask(`/v1/players/${segment(playerId)}`, {}, patience);
  }

  /**
   * The guests, or the users of this player's lobby, best first. `around` takes `me`.
   * @param {{ around?: string, after?: string | null, limit?: number } & Patience} [query]
   * @returns {Paged<wire.Leaderboard, wire.Standing>}
   */
  leaderboard({ around, after, limit, ...patience } = {}) {
    return this.#caller.page(
      "players",
      "/v1/leaderboard",
      { query: { around, after, limit }, token: "if_any" },
      patience,
    );
  }

  /**
   * The standings of a month, such as `2027-01` or `current`. `around` takes `me`.
   * @param {string} month
   * @param {{ around?: string, after?: string | null, limit?: number } & Patience} [query]
   * @returns {Paged<wire.Season, wire.SeasonStanding>}
   */
  season(month, { around, after, limit, ...patience } = {}) {
    return this.#caller.page(
      "players",
      `/v1/seasons/${segment(month)}`,
      { query: { around, after, limit }, token: "if_any" },
      patience,
    );
  }

  /**
   * How a browser gets an ID token from that provider.
   * @param {string} provider
   * @param {Patience} [patience]
   * @returns {Promise<wire.BrowserSignIn>}
   */
  browserSignIn(provider, patience = {}) {
    return this.#caller.ask(`/v1/sign-in/${segment(provider)}`, {}, patience);
  }

  /**
   * The public tournaments, newest first.
   * @param {{ status?: string, after?: string | null, limit?: number } & Patience} [query]
   * @returns {Paged<wire.TournamentPage, wire.Tournament>}
   */
  tournaments({ status, after, limit, ...patience } = {}) {
    return this.#caller.page(
      "tournaments",
      "/v1/tournaments",
      { query: { status, after, limit }, token: "if_any" },
      patience,
    );
  }

  /**
   * A tournament as it stands. `daily` is the id of today's deal.
   * @param {string} tournamentId
   * @param {Patience} [patience]
   * @returns {Promise<wire.Tournament>}
   */
  tournament(tournamentId, patience = {}) {
    return this.#caller.ask(
      `/v1/tournaments/${segment(tournamentId)}`,
      { token: "if_any" },
      patience,
    );
  }

  /**
   * Enters it. Join the table in its `you`, once there is one.
   * @param {string} tournamentId
   * @param {Patience} [patience]
   * @returns {Promise<wire.Tournament>}
   */
  enterTournament(tournamentId, patience = {}) {
    return this.#caller.ask(
      `/v1/tournaments/${segment(tournamentId)}/entry`,
      { method: "PUT", token: "needed" },
      patience,
    );
  }

  /**
   * Takes the player out of it.
   * @param {string} tournamentId
   * @param {Patience} [patience]
   * @returns {Promise<wire.Tournament>}
   */
  withdrawFromTournament(tournamentId, patience = {}) {
    return this.#caller.ask(
      `/v1/tournaments/${segment(tournamentId)}/entry`,
      { method: "DELETE", token: "needed" },
      patience,
    );
  }

  /**
   * A tournament's entrants, best first. `around` takes `me`.
   * @param {string} tournamentId
   * @param {{ around?: string, after?: string | null, limit?: number } & Patience} [query]
   * @returns {Paged<wire.TournamentStandings, wire.TournamentStanding>}
   */
  standings(tournamentId, { around, after, limit, ...patience } = {}) {
    return this.#caller.page(
      "players",
      `/v1/tournaments/${segment(tournamentId)}/standings`,
      { query: { around, after, limit }, token: "if_any" },
      patience,
    );
  }

  /**
   * One deal of an ended tournament, counted from 1, and how each table played it.
   * @param {string} tournamentId
   * @param {number} number
   * @param {{ after?: string | null, limit?: number } & Patience} [query]
   * @returns {Paged<wire.TournamentDeal, wire.DealResult>}
   */
  deal(tournamentId, number, { after, limit, ...patience } = {}) {
    return this.#caller.page(
      "results",
      `/v1/tournaments/${segment(tournamentId)}/deals/${segment(number)}`,
      { query: { after, limit }, token: "if_any" },
      patience,
    );
  }

  /**
   * Makes a tournament that this player directs. A repeat with the same `key` makes no other.
   * @param {wire.TournamentRequest} body
   * @param {{ key?: string } & Patience} [options]
   * @returns {Promise<wire.Tournament>}
   */
  createTournament(body, { key, ...patience } = {}) {
    return this.#caller.ask(
      "/v1/tournaments",
      { method: "POST", body, key, token: "needed" },
      patience,
    );
  }

  /**
   * Starts it now. Director only.
   * @param {string} tournamentId
   * @param {Patience} [patience]
   * @returns {Promise<wire.Tournament>}
   */
  startTournament(tournamentId, patience = {}) {
    return this.#caller.ask(
      `/v1/tournaments/${segment(tournamentId)}/start`,
      { method: "POST", token: "needed" },
      patience,
    );
  }

  /**
   * Ends it with the deals that someone has finished. Director only.
   * @param {string} tournamentId
   * @param {Patience} [patience]
   * @returns {Promise<wire.Tournament>}
   */
  endTournament(tournamentId, patience = {}) {
    return this.#caller.ask(
      `/v1/tournaments/${segment(tournamentId)}/end`,
      { method: "POST", token: "needed" },
      patience,
    );
  }

  /**
   * Takes an entrant out of the standings and the field. Director only.
   * @param {string} tournamentId
   * @param {wire.DisqualifyRequest} body
   * @param {Patience} [patience]
   * @returns {Promise<wire.Tournament>}
   */
  disqualify(tournamentId, body, patience = {}) {
    return this.#caller.ask(
      `/v1/tournaments/${segment(tournamentId)}/disqualify`,
      { method: "POST", body, token: "needed" },
      patience,
    );
  }

  /**
   * Calls it off. Director only.
   * @param {string} tournamentId
   * @param {Patience} [patience]
   * @returns {Promise<wire.Tournament>}
   */
  cancelTournament(tournamentId, patience = {}) {
    return this.#caller.ask(
      `/v1/tournaments/${segment(tournamentId)}`,
      { method: "DELETE", token: "needed" },
      patience,
    );
  }
}

/** The routes of `client.me`. */
export class OwnRoutes {
  #caller;

  /** @param {Caller} caller */
  constructor(caller) {
    this.#caller = caller;
  }

  /**
   * The player, with their statistics, rating and rank.
   * @param {Patience} [patience]
   * @returns {Promise<wire.OwnProfile>}
   */
  profile(patience = {}) {
    return this.#caller.ask("/v1/me", { token: "needed" }, patience);
  }

  /**
   * The player's tables, newest first. `status` also takes `unended`.
   * @param {{ status?: string, after?: string | null, limit?: number } & Patience} [query]
   * @returns {Paged<wire.OwnTablePage, wire.OwnTable>}
   */
  tables({ status, after, limit, ...patience } = {}) {
    return this.#caller.page(
      "tables",
      "/v1/me/tables",
      { query: { status, after, limit }, token: "needed" },
      patience,
    );
  }

  /**
   * The record of a game that the player sat at, even if others may not read it.
   * @param {string} tableId
   * @param {Patience} [patience]
   * @returns {Promise<wire.GameRecord>}
   */
  record(tableId, patience = {}) {
    return this.#caller.ask(
      `/v1/me/tables/${segment(tableId)}/record`,
      { token: "needed" },
      patience,
    );
  }

  /**
   * The coach's verdicts on the player's cards in one round. It waits until they are ready.
   * @param {string} tableId
   * @param {{ round: number } & Patience} query
   * @returns {Promise<wire.Review>}
   */
  review(tableId, { round, ...patience }) {
    return this.#caller.ask(
      `/v1/me/tables/${segment(tableId)}/review`,
      { query: { round }, token: "needed" },
      patience,
    );
  }

  /**
   * Those that the player has entered or directs, newest first.
   * @param {{ status?: string, after?: string | null, limit?: number } & Patience} [query]
   * @returns {Paged<wire.TournamentPage, wire.Tournament>}
   */
  tournaments({ status, after, limit, ...patience } = {}) {
    return this.#caller.page(
      "tournaments",
      "/v1/me/tournaments",
      { query: { status, after, limit }, token: "needed" },
      patience,
    );
  }

  /**
   * The people at the player's newest ended tables.
   * @param {Patience} [patience]
   * @returns {Promise<wire.Player[]>}
   */
  async recent(patience = {}) {
    return (await this.#caller.ask("/v1/me/recent", { token: "needed" }, patience)).players;
  }

  /**
   * The player's `friends`, those whom they have `asked`, and those who are `asking`.
   * @param {Patience} [patience]
   * @returns {Promise<wire.FriendList>}
   */
  friends(patience = {}) {
    return this.#caller.ask("/v1/me/friends", { token: "needed" }, patience);
  }

  /**
   * Asks that player to be friends, or says yes to them.
   * @param {string} playerId
   * @param {Patience} [patience]
   * @returns {Promise<void>}
   */
  addFriend(playerId, patience = {}) {
    return this.#caller.ask(
      `/v1/me/friends/${segment(playerId)}`,
      { method: "PUT", token: "needed" },
      patience,
    );
  }

  /**
   * Ends a friendship, or declines or withdraws the request.
   * @param {string} playerId
   * @param {Patience} [patience]
   * @returns {Promise<void>}
   */
  removeFriend(playerId, patience = {}) {
    return this.#caller.ask(
      `/v1/me/friends/${segment(playerId)}`,
      { method: "DELETE", token: "needed" },
      patience,
    );
  }

  /**
   * Those that can still be taken, by joining their `table`.
   * @param {Patience} [patience]
   * @returns {Promise<wire.Invitation[]>}
   */
  async invitations(patience = {}) {
    return (await this.#caller.ask("/v1/me/invitations", { token: "needed" }, patience))
      .invitations;
  }

  /**
   * Takes one off the list.
   * @param {string} tableId
   * @param {Patience} [patience]
   * @returns {Promise<void>}
   */
  dismissInvitation(tableId, patience = {}) {
    return this.#caller.ask(
      `/v1/me/invitations/${segment(tableId)}`,
      { method: "DELETE", token: "needed" },
      patience,
    );
  }

  /**
   * A code that brings this guest back on any device. It replaces the last one.
   * @param {Patience} [patience]
   * @returns {Promise<string>}
   */
  async recoveryCode(patience = {}) {
    return (
      await this.#caller.ask("/v1/me/recovery", { method: "POST", token: "needed" }, patience)
    ).code;
  }

  /**
   * Ends the sign-in with that provider.
   * @param {string} provider
   * @param {Patience} [patience]
   * @returns {Promise<void>}
   */
  unlink(provider, patience = {}) {
    return this.#caller.ask(
      `/v1/me/sign-ins/${segment(provider)}`,
      { method: "DELETE", token: "needed" },
      patience,
    );
  }

  /**
   * Where the player's pushes go.
   * @param {Patience} [patience]
   * @returns {Promise<wire.Device[]>}
   */
  async devices(patience = {}) {
    return (await this.#caller.ask("/v1/me/devices", { token: "needed" }, patience)).devices;
  }

  /**
   * Has pushes sent to a device, under an id of the app's choice.
   * @param {string} deviceId
   * @param {wire.DeviceRequest} body
   * @param {Patience} [patience]
   * @returns {Promise<void>}
   */
  addDevice(deviceId, body, patience = {}) {
    return this.#caller.ask(
      `/v1/me/devices/${segment(deviceId)}`,
      { method: "PUT", body, token: "needed" },
      patience,
    );
  }

  /**
   * Stops a device's pushes.
   * @param {string} deviceId
   * @param {Patience} [patience]
   * @returns {Promise<void>}
   */
  removeDevice(deviceId, patience = {}) {
    return this.#caller.ask(
      `/v1/me/devices/${segment(deviceId)}`,
      { method: "DELETE", token: "needed" },
      patience,
    );
  }

  /**
   * Those whom the player has blocked.
   * @param {Patience} [patience]
   * @returns {Promise<wire.Player[]>}
   */
  async blocks(patience = {}) {
    return (await this.#caller.ask("/v1/me/blocks", { token: "needed" }, patience)).players;
  }

  /**
   * Keeps that player from this one's quick matches and hosted tables.
   * @param {string} playerId
   * @param {Patience} [patience]
   * @returns {Promise<void>}
   */
  block(playerId, patience = {}) {
    return this.#caller.ask(
      `/v1/me/blocks/${segment(playerId)}`,
      { method: "PUT", token: "needed" },
      patience,
    );
  }

  /**
   * Ends a block.
   * @param {string} playerId
   * @param {Patience} [patience]
   * @returns {Promise<void>}
   */
  unblock(playerId, patience = {}) {
    return this.#caller.ask(
      `/v1/me/blocks/${segment(playerId)}`,
      { method: "DELETE", token: "needed" },
      patience,
    );
  }

  /**
   * All that the server stores about the player.
   * @param {Patience} [patience]
   * @returns {Promise<wire.Export>}
   */
  export(patience = {}) {
    return this.#caller.ask("/v1/me/export", { token: "needed" }, patience);
  }
}
