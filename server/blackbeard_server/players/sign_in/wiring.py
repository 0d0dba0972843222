"""Puts sign-in together."""

import asyncio

from blackbeard_server.context import Context
from blackbeard_server.players.accounts import Accounts
from blackbeard_server.players.personal_data import Holding, PersonalData
from blackbeard_server.players.sign_in.issuer import Issuer
from blackbeard_server.players.sign_in.sign_ins import SignIns
from blackbeard_server.store.nodes.stored_key import StoredKey
from blackbeard_server.store.players.profiles import Profiles
from blackbeard_server.store.sign_in.identities import Identities


def wire_sign_in(
    context: Context, accounts: Accounts, profiles: Profiles, data: PersonalData
) -> SignIns:
    database, clock = context.database, context.clock
    issuers = [Issuer(provider, clock) for provider in context.settings.sign_in or ()]
    key = StoredKey(database, "identity_key")
    identities, newcomers = Identities(database), context.budgets.newcomers
    sign_ins = SignIns(issuers, key, identities, accounts, profiles, newcomers, clock)

    async def discover() -> None:
        """Ahead of need, since the page's policy must name where a browser redeems its code."""
        for_browsers = (issuer for issuer in issuers if issuer.provider.web_client_id)
        await asyncio.gather(*(issuer.discover() for issuer in for_browsers))

    async def start() -> None:
        await key.read()  # Before any link, as a backup reads the store's facts first.
        context.tasks.spawn(discover())

    data.add(Holding("sign-ins", erase=lambda erasure: sign_ins.forget_void(erasure.player_id)))
    accounts.after_sign_out.append(sign_ins.forget_void)
    context.every(10, sign_ins.tidy)
    if issuers:
        context.on_start(start)
        context.every(30, discover)
    else:
        context.lacks.add("sign_in")
    return sign_ins
