"""Videos, against a loopback server that stands in for YouTube."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from support.endpoint import Endpoint
from support.program import blocks
from support.replies import cursor_of
from support.room import Visitor
from support.servers import STALL, Reply, Server

ORIGIN = "https://www.youtube.com"
ID = "aB3_-xYz012"
URL = f"{ORIGIN}/watch?v={ID}"
PLAYER, CAPTIONS, WATCH = "/youtubei/v1/player", "/api/timedtext", "/watch"
CONSENT = '<!doctype html><form action="https://consent.youtube.com/s"></form>'
RECAPTCHA = '<!doctype html><div class="g-recaptcha"></div>'


def track(name, extra="", origin=ORIGIN):
    """`name` is a language, after "a." for an automatic track."""
    url = f"{origin}{CAPTIONS}?name={name}&signature=SIGNED&fmt=json3{extra}"
    kind = {"kind": "asr"} if name.startswith("a.") else {}
    return {"baseUrl": url, "languageCode": name.removeprefix("a.")} | kind


def player(*tracks, default=0, **details):
    usual = {"videoId": ID, "title": "Pruning Pears", "author": "The Orchard"}
    usual |= {"lengthSeconds": "600", "shortDescription": "Notes: https://example.org/pears"}
    listed = {"captionTracks": tracks, "audioTracks": [{"defaultCaptionTrackIndex": default}]}
    return json.dumps(
        {
            "playabilityStatus": {"status": "OK"},
            "videoDetails": usual | details,
            "captions": {"playerCaptionsTracklistRenderer": listed},
        }
    )


def refusal(status, reason="", **more):
    return json.dumps({"playabilityStatus": {"status": status, "reason": reason} | more})


def srv3(cues):
    body = "".join(f'<p t="{round(t * 1000)}" d="4000">{text}</p>' for t, text in cues)
    return f'<timedtext format="3"><body>{body}</body></timedtext>'


def speech(request):
    """Ten minutes of sentences that name their track, each in two cues."""
    name = parse_qs(urlsplit(request.path).query)["name"][0]
    return srv3((t, f"second{t}." if t % 8 else f"Track {name} says") for t in range(0, 600, 4))


def page(data):
    return (
        '<!DOCTYPE html><script>var p = {"publishDate":"2021-03-04T05:06:07-08:00"};'
        f"var ytInitialData = {json.dumps(data)};</script>"
    )


def clients(youtube):
    asked = [json.loads(r.body)["context"]["client"] for r in youtube.requests if r.body]
    return [f"{client['clientName']}:{client['clientVersion']}" for client in asked]


def chapters(document):
    return [(section["title"], section["time"]) for section in document["sections"]]


@pytest.fixture
def youtube(lectern):
    with Server() as running:
        lectern.env["LECTERN_MIRRORS"] = f"{ORIGIN}={running.origin}"
        running.on(PLAYER, player(*map(track, ["de", "a.en", "en-GB", "pt-PT", "pt-BR"])))
        running.on(CAPTIONS, speech)
        running.on(WATCH, page({}))
        yield running


def test_a_video_reads_as_timed_paragraphs(lectern, youtube):
    reply = lectern.read(URL)
    assert reply.startswith("# Pruning Pears\nThe Orchard")
    assert "2021-03-04" in reply
    assert "## Description\n\nNotes: https://example.org/pears" in reply
    assert f"[0:32]({URL}&t=32s) Track en-GB says second36." in reply
    assert youtube.paths[1] == f"{CAPTIONS}?name=en-GB&signature=SIGNED&fmt=srv3"
    assert "Notes" not in lectern.read(URL, "--mode", "transcript")
    assert "Notes" in lectern.read(URL, "--section", "description")
    assert "https://example.org/pears" in lectern.read(URL, "--mode", "links")


def test_all_forms_share_one_stored_copy_that_holds_no_signed_url(lectern, youtube):
    first = lectern.read(f"youtu.be/{ID}?t=9")
    assert lectern.read(f"https://m.youtube.com/shorts/{ID}#x") == first
    lectern.run("reparse")
    assert len(youtube.requests) == 3
    assert not any(b"SIGNED" in file.read_bytes() for file in lectern.home.iterdir())


def test_speech_without_stops_breaks_at_its_pauses(lectern, youtube):
    times = [*range(40), *range(43, 95), *range(97, 130)]
    youtube.on(CAPTIONS, srv3((t, f"w{t}") for t in times))
    assert [block["time"] for block in blocks(lectern.export(URL))] == [0, 43, 97]


@pytest.mark.parametrize(
    ("names", "default", "lang", "chosen"),
    [
        (["de", "a.fr"], 0, "", "a.fr"),
        (["de", "fr"], 1, "", "fr"),
        (["de", "fr"], 9, "", "de"),
        (["a.de", "a.fr", "fr"], 1, "", "fr"),
        (["pt-PT", "pt-BR"], 0, "PT_br", "pt-BR"),
        (["a.en", "de", "fr"], 0, "it, fr, de", "fr"),
    ],
)
def test_the_choice_of_track(lectern, youtube, names, default, lang, chosen):
    youtube.on(PLAYER, player(*map(track, names), default=default))
    reply = lectern.read(URL, "--lang", lang)
    assert f"Track {chosen} says" in reply
    assert ("captions are automatic" in reply) == chosen.startswith("a.")


def test_a_missing_language_lists_the_others(lectern, youtube):
    message = lectern.error("read", URL, "--lang", "ja")
    assert "de, en (automatic), en-GB, pt-PT, pt-BR" in message
    assert "no language code" in lectern.error("read", URL, "--lang", "de&v=x", status=2)


@pytest.mark.parametrize("flags", [[], ["--no-store"]])
def test_a_cursor_remembers_the_language(lectern, youtube, flags):
    lectern.read(URL)
    replies = [lectern.read(URL, "--lang", "pt-BR", "--max-tokens", 400, *flags)]
    while cursor := cursor_of(replies[-1]):
        replies.append(lectern.read(URL, "--cursor", cursor, "--max-tokens", 400, *flags))
    text = "".join(replies)
    assert len(replies) > 2
    assert re.findall(r"second(\d+)", text) == [str(t) for t in range(4, 600, 8)]
    assert set(re.findall(r"Track (\S+)", text)) == {"pt-BR"}
    assert "Track pt-BR" in lectern.read(re.search(r"Source: (\S+)", text)[1])


def player_bar(bar):
    inner = {"decoratedPlayerBarRenderer": {"decoratedPlayerBarRenderer": {"playerBar": bar}}}
    return {"playerOverlays": {"playerOverlayRenderer": inner}}


MARKS = [
    {"chapterRenderer": {"title": {"simpleText": title}, "timeRangeStartMillis": start}}
    for title, start in [("Tools", 0), ("Cuts", 81000)]
]
ITEMS = [
    {"macroMarkersListItemRenderer": {"title": {"runs": [{"text": title}]}, "timeDescription": at}}
    for title, at in [("Tools", {"simpleText": "0:00"}), ("Cuts", {"simpleText": "1:21"})]
]
PANEL = {"content": {"macroMarkersListRenderer": {"contents": ITEMS}}}
MARKERS = {"multiMarkersPlayerBarRenderer": {"markersMap": [{}, {"value": {"chapters": MARKS}}]}}


@pytest.mark.parametrize(
    ("data", "description"),
    [
        (player_bar(MARKERS), "0:00 Not\n0:30 These"),
        (player_bar({"chapteredPlayerBarRenderer": {"chapters": MARKS}}), ""),
        ({"engagementPanels": [{}, *[{"engagementPanelSectionListRenderer": PANEL}] * 2]}, ""),
        ({}, "Contents\n00:00 - Tools\n(1:21) Cuts\n1:00:00 Past the end"),
        ({}, "- Tools: 0:00\r\n- Cuts [0:01:21]"),
    ],
)
def test_chapters_are_sections_that_start_with_a_sentence(lectern, youtube, data, description):
    youtube.on(PLAYER, player(track("en"), shortDescription=description))
    youtube.on(WATCH, page(data))
    assert chapters(lectern.export(URL)) == [("Tools", 0), ("Cuts", 81)]
    reply = lectern.read(URL, "--section", "cuts")
    assert "&t=80s) Track en says second84." in reply and "second76" not in reply


def test_one_time_in_a_description_makes_no_chapter(lectern, youtube):
    youtube.on(PLAYER, player(track("en"), shortDescription="2:10 is the best part"))
    assert chapters(lectern.export(URL)) == [("Transcript", 0)]


@pytest.mark.parametrize(
    ("reply", "cause"), [(CONSENT, "consent"), (RECAPTCHA, "blocked"), (STALL, "")]
)
def test_a_transcript_does_without_the_watch_page(lectern, youtube, reply, cause):
    youtube.on(WATCH, reply)
    text = lectern.read(URL, "--timeout-secs", 2)
    assert "second596" in text and re.search(f"Warning: The date is missing.*{cause}", text)


def test_each_client_is_tried_in_turn(lectern, youtube):
    youtube.on(PLAYER, Reply(status=400), player(track("en", "&exp=xpe")), player(track("fr")))
    assert "Track fr says" in lectern.read(URL)
    assert clients(youtube) == ["ANDROID:20.10.38", "IOS:20.10.3", "VISIONOS:1.02"]
    assert "Safari" in youtube.requests[2].headers["User-Agent"]


def test_a_setting_names_the_clients(lectern, youtube):
    youtube.on(CAPTIONS, "")
    lectern.env["LECTERN_YOUTUBE_CLIENTS"] = "IOS, ANDROID:99.1,NEW_APP:2"
    assert "PO" in lectern.error("read", URL)
    assert clients(youtube) == ["IOS:20.10.3", "ANDROID:99.1", "NEW_APP:2"]
    lectern.env["LECTERN_YOUTUBE_CLIENTS"] = "NEW_APP"
    assert "LECTERN_YOUTUBE_CLIENTS" in lectern.error("read", URL, status=2)


def subreason(text):
    return {"playerErrorMessageRenderer": {"subreason": {"runs": [{"text": text}]}}}


FAILURES = [
    (PLAYER, Reply(status=429), "too many requests", 1),
    (CAPTIONS, Reply(status=429), "too many requests", 1),
    (PLAYER, RECAPTCHA, "too many requests", 1),
    (PLAYER, CONSENT, "consent page", 1),
    (PLAYER, refusal("LOGIN_REQUIRED", "Confirm that you\u2019re not a bot"), "for a bot", 1),
    (PLAYER, refusal("UNPLAYABLE", errorScreen={"playerCaptchaViewModel": {}}), "captcha", 1),
    (PLAYER, refusal("ERROR", errorScreen=subreason("Try again later")), "up to an hour", 1),
    (PLAYER, refusal("LOGIN_REQUIRED", desktopLegacyAgeGateReason=1), "age-restricted", 1),
    (PLAYER, refusal("LOGIN_REQUIRED", "Please confirm your age"), "age-restricted", 1),
    (PLAYER, refusal("ERROR", "This video is unavailable"), "no such video", 1),
    (PLAYER, refusal("UNPLAYABLE", "Members", errorScreen=subreason("Join")), "Members. Join", 3),
    (PLAYER, refusal("UNPLAYABLE", "This video is unavailable"), "will not play", 3),
    (PLAYER, player(), "no captions", 1),
    (PLAYER, player(track("en", "&exp=abc,xpv")), "(PO) token", 3),
    (PLAYER, player(track("en"), videoId="otherVideo1"), "different video", 1),
    (PLAYER, "[]", "interface may have changed", 3),
    (PLAYER, Reply(status=503), "HTTP 503", 3),
    (PLAYER, STALL, "within 2 s", 1),
    (CAPTIONS, "<timedtext><body>", "damaged", 1),
    (CAPTIONS, srv3([]), "no words", 1),
]


@pytest.mark.parametrize(
    ("path", "reply", "message", "tries"), FAILURES, ids=[row[2] for row in FAILURES]
)
def test_each_failure_has_its_message_and_is_not_kept(
    lectern, youtube, path, reply, message, tries
):
    usual = youtube.scripts[path]
    youtube.on(path, reply)
    assert message in lectern.error("read", URL, "--timeout-secs", 2)
    assert len(clients(youtube)) == tries
    youtube.on(path, *usual)
    assert "second596" in lectern.read(URL)


def test_captions_on_another_host_are_not_fetched(lectern, youtube, server):
    youtube.on(PLAYER, player(track("en", origin=server.origin)))
    assert "not followed" in lectern.error("read", URL)
    assert server.requests == []


def test_captions_without_punctuation_are_quoted_in_short_runs(lectern, youtube):
    cues = [(t, f"so we look at branch{t} of the old tree") for t in range(0, 400, 2)]
    youtube.on(CAPTIONS, srv3(cues))
    reply = lectern.read(URL, "--mode", "quotes", "--query", "branch300")
    text, second = re.search(rf"“(.*)”\n.* · {re.escape(URL)}&t=(\d+)s", reply).groups()
    assert "branch300" in text and len(text) <= 320
    assert text in " ".join(words for _, words in cues)
    assert 220 <= int(second) <= 300


def test_the_reading_room_links_each_paragraph_to_its_time(lectern, youtube):
    digits = lectern.export(URL)["handle"].removeprefix("lectern:")
    with Endpoint(lectern) as endpoint:
        shown = Visitor(endpoint.url).page(f"/d/{digits}")
    assert f'href="{URL}&#38;t=32s">0:32</a>Track en-GB says second36.' in shown
