import wave

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, button

TITLES = [f"Tune {letter}" for letter in "BCDEFGHI"]
# Notes where each clip starts, and each turn of its volume.
_LISTEN = """
window.heard = [];
const { play } = HTMLMediaElement.prototype;
HTMLMediaElement.prototype.play = function () {
    heard.push(`from ${this.currentTime}`);
    this.addEventListener("pause", () => heard.push(`until ${Math.round(this.currentTime)}`));
    return play.call(this);
};
const ramp = AudioParam.prototype.linearRampToValueAtTime;
AudioParam.prototype.linearRampToValueAtTime = function (value, time) {
    heard.push(`fade to ${value}`);
    return ramp.call(this, value, time);
};
"""


def test_a_folder_makes_the_list_and_plays_its_calls(page, server, tmp_path):
    for number, title in enumerate(TITLES):
        with wave.open(str(tmp_path / f"0{number} - The Band - {title}.wav"), "wb") as file:
            file.setparams((1, 1, 8_000, 0, "NONE", ""))
            file.writeframes(bytes(range(0, 256, 16)) * 500 * 9)
    sent = []
    page.on(
        "request",
        lambda request: sent.append(
            int(request.all_headers().get("content-length", 0)) if request.method == "POST" else 0
        ),
    )
    page.add_init_script(_LISTEN)
    page.goto(server.url)
    page.get_by_label("Or choose a file").set_input_files(sorted(tmp_path.iterdir()))
    expect(page.locator(".reading-entries li").first).to_have_text("Tune B Clue: The Band")
    button(page, "Make cards").click()
    button(page, "Start a game").click()

    page.get_by_text("Music bingo").click()
    page.get_by_label("A folder of songs").set_input_files(tmp_path)
    expect(page.get_by_text("8 of 8 songs have a file")).to_be_visible()
    button(page, "Stop hiding the titles").wait_for()
    page.get_by_label("Start at").fill("3")
    page.get_by_label("Play for").fill("1")
    button(page, "Call next").click()
    page.wait_for_function("() => heard.length === 4")
    assert page.evaluate("heard.slice(0, 3)") == ["from 3", "fade to 1", "fade to 0"]
    assert page.evaluate("heard[3]") != "until 9"
    expect(page.locator("#now")).to_contain_text("Song 1")
    expect(page.locator("#tune")).to_contain_text("Tune")
    assert 0 < max(sent) < 20_000
    assert_accessible(page)
