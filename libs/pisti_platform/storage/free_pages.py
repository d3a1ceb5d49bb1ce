"""Gives a SQLite file's free pages back to the disk. PostgreSQL's autovacuum does the like."""

from typing import Final

from pisti_platform.storage.database import Transaction

_INCREMENTAL: Final = 2
_PAGES_A_STEP: Final = 128
# The rest is for the next time.
_MOST_STEPS: Final = 200


def steps_to_release(transaction: Transaction) -> int:
    """0 for a file that was made without `auto_vacuum`. It uses its free pages again."""
    run = transaction.connection.exec_driver_sql
    if transaction.is_postgres or run("PRAGMA auto_vacuum").scalar() != _INCREMENTAL:
        return 0
    return min(int(run("PRAGMA freelist_count").scalar_one()) // _PAGES_A_STEP, _MOST_STEPS)


def release_some(transaction: Transaction) -> None:
    driver = transaction.connection.connection.driver_connection
    assert driver
    # The pragma gives an empty row for each page, and the driver stops at the first.
    for _ in range(_PAGES_A_STEP):
        driver.execute("PRAGMA incremental_vacuum(1)").close()
