"""A list that the server gives a page at a time."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from typing import Any, Generic, TypeVar

Page = TypeVar("Page")
Item = TypeVar("Item")


class Paged(AsyncGenerator[Item, None], Generic[Page, Item]):
    """Await it for one page. With `async for` it gives every item, and fetches pages as needed."""

    def __init__(self, items: str, fetch: Callable[[str | None], Awaitable[Page]]) -> None:
        self._fetch = fetch
        self._items: AsyncGenerator[Item, None] = _every(items, fetch)

    def __await__(self) -> Generator[Any, None, Page]:
        return self._fetch(None).__await__()

    async def asend(self, value: None) -> Item:
        return await self._items.asend(value)

    async def athrow(self, *error: Any) -> Item:
        return await self._items.athrow(*error)

    async def aclose(self) -> None:
        await self._items.aclose()


async def _every(
    items: str, fetch: Callable[[str | None], Awaitable[Any]]
) -> AsyncGenerator[Any, None]:
    after = None
    while True:
        page = await fetch(after)
        for item in getattr(page, items):
            yield item
        if (after := page.next) is None:
            return
