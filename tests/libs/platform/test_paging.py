import pytest
from sqlalchemy import select

from pisti_platform.paging import Page, Paging, Window, every_page
from pisti_platform.refusals import Invalid
from tests.libs.platform.notes import notes

PAGING = Paging(default_limit=2, max_limit=3)


@pytest.fixture
async def read_page(open_database):
    database = await open_database("accounts")
    await database.write(lambda work: work.insert_rows(notes, [(n, "") for n in range(1, 7)]))
    return lambda page, **order: database.read(
        PAGING.read_page, select(notes), notes.c.id, page, **order
    )


@pytest.mark.parametrize(
    ("limit", "oldest_first", "expected"),
    [
        (0, False, [([6, 5], "5"), ([4, 3], "3"), ([2, 1], None)]),
        (3, True, [([1, 2, 3], "3"), ([4, 5, 6], None)]),
    ],
)
async def test_the_pages_hold_each_row_once_and_the_last_has_no_cursor(
    read_page, limit, oldest_first, expected
):
    pages = every_page(
        "", lambda at: read_page(Page(at, limit), oldest_first=oldest_first), lambda page: page[1]
    )
    assert [([row.id for row in rows], cursor) async for rows, cursor in pages] == expected


@pytest.mark.parametrize(
    ("page", "field"),
    [
        *((Page(cursor, 0), "cursor") for cursor in ("x", "-1", "1.2", "٣", "9" * 19)),
        *((Page("", limit), "limit") for limit in (-1, 4)),
    ],
)
async def test_a_bad_page_is_refused_by_its_field(read_page, page, field):
    with pytest.raises(Invalid) as refused:
        await read_page(page)
    assert (refused.value.code, refused.value.facts) == ("invalid_request", {"field": field})


def test_a_service_may_take_any_limit_and_give_its_largest_page():
    paging = Paging(default_limit=2, max_limit=3, clamps_limit=True)
    assert [paging.limit(asked) for asked in (-1, 0, 1, 4)] == [3, 2, 1, 3]


def test_a_window_opens_around_an_index_and_leads_both_ways_without_overlap():
    assert PAGING.window(Page("", 3), total=8, around=3) == Window(2, 3, "5.8", "0.2")
    assert PAGING.window(Page("0.2", 3), total=8, around=3) == Window(0, 2, "2.8", None)
    assert PAGING.window(Page("5.8", 3), total=8) == Window(5, 3, None, "2.5")
