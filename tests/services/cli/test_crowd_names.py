from pisti_cli.loadtest.crowd import evening


def test_nobody_in_a_crowd_signs_up_with_a_name_that_would_be_refused(monkeypatch):
    letters = iter("httpflvfbfdznr" + "bdfhjlnprtvzbd")
    monkeypatch.setattr(evening.secrets, "choice", lambda _: next(letters))

    assert evening._new_name() == "Load_bdfhjlnprtvzbd"
