"""The ledger's transactions."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger.runs import Ledger


@pytest.fixture
def book(tmp_path):
    return Ledger(f"sqlite:///{tmp_path}/ledger.db").book("run")


def test_writes_inside_a_transaction_stand_or_fall_with_it(book):
    with pytest.raises(ZeroDivisionError), book.database.writing():
        book.announce("run", "test", "lost")
        raise ZeroDivisionError
    with book.database.writing():
        book.announce("run", "test", "kept")
        assert not book.feed()
    assert [event.text for event in book.feed()] == ["kept"]


def test_more_threads_than_connections_all_get_to_write(book):
    with ThreadPoolExecutor(40) as pool:
        list(pool.map(lambda number: book.announce("run", "test", str(number)), range(200)))
    assert sorted(int(event.text) for event in book.feed()) == list(range(200))
