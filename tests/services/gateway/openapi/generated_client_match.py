"""Plays a match with the client that openapi-python-client made, and prints what it was told."""

import json
import sys

from pisti_client import AuthenticatedClient, Client, models
from pisti_client.api.accounts import create_guest
from pisti_client.api.at_a_table import get_record, get_table, leave_table, play_card, send_seed
from pisti_client.api.finding_a_table import start_practice
from pisti_client.api.the_coach import get_analysis

url = sys.argv[1]
consent = models.GuestConsent(adult=True, accept_terms=True)
client = AuthenticatedClient(url, create_guest.sync(client=Client(url), body=consent).token)

choice = models.PracticeChoice(players=models.Players(2), level=models.Level.EASY)
table = start_practice.sync(client=client, body=choice).table_id
refusal = start_practice.sync(client=client, body=choice)
send_seed.sync(table, client=client, body=models.Seed(client_seed="5eed"))
while (state := get_table.sync(table, client=client)).turn != state.seat:
    assert state.result is None
played = play_card.sync(table, client=client, body=models.Play(state.hand[0], "first"))
leave_table.sync(table, client=client)
while get_table.sync(table, client=client).result is None:
    pass

told = {
    "rules": state.rules,
    "refusal": [refusal.code, refusal.table_id == table],
    "play_counted": played.seq > state.seq,
    "in_record": state.hand[0] in get_record.sync(table, client=client).hands[0].plays[:2],
    "in_analysis": get_analysis.sync(table, client=client).hands[0].plays[0].card == state.hand[0],
}
print(json.dumps(told))
