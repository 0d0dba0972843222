"""An operator who speaks raw HTTP."""

from tests.players.app import App

TOKEN = "an admin token of 32 characters, Zoë"


class Console(App):
    def __init__(self, node):
        super().__init__(node, TOKEN)

    async def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {TOKEN}".encode()}
        return await self.node.request(method, f"/v1/admin{path}", headers=headers, **options)
