from playwright.sync_api import expect

from games.importing import read_path
from tests.support.browser import assert_accessible, sign_up
from tests.support.lists import outline_of, words

DROP = """(box, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "french.csv"));
  box.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def test_from_a_dropped_file_to_an_edited_download(page, server, tmp_path):
    sign_up(page, server, "list-keeper")
    page.goto(f"{server.url}/lists/new/")
    box = page.get_by_label("Paste your list")
    box.fill("ant\nANT\nbee")
    expect(page.locator(".reading-summary")).to_contain_text("3 read, 2 different, 1 repeat")

    rows = "".join(f"{text},meaning of {text},Wild\n" for text in words(60))
    box.evaluate(DROP, f"Autumn term\n\nWord,Meaning,Topic\n{rows}")
    expect(page.locator(".reading-skipped")).to_contain_text("Line 1, “Autumn term”")
    page.get_by_label("Column 2").select_option(label="Leave out")
    expect(page.locator(".reading-entries")).not_to_contain_text("meaning of")
    assert_accessible(page)
    page.get_by_role("button", name="Save list").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("french")
    assert_accessible(page)

    page.get_by_role("link", name="Categories").click()
    assert_accessible(page)
    page.get_by_role("link", name="Edit entries").first.click()
    second = page.get_by_role("group", name="Row 2", exact=True).get_by_label("Entry")
    second.fill("Word 1")
    page.get_by_role("button", name="Save changes").click()
    expect(page.get_by_text("The list already has")).to_be_visible()
    expect(second).to_be_focused()
    assert_accessible(page)
    second.fill("=1+1")
    second.press("Enter")
    expect(page.get_by_text("Saved: 1 changed")).to_be_visible()

    page.get_by_role("link", name="Overview").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    download.value.save_as(tmp_path / "list.csv")
    assert outline_of(read_path(tmp_path / "list.csv"))[:2] == ["Wild/word 1", "Wild/=1+1"]
    page.goto(f"{server.url}/lists/")
    assert_accessible(page)


def test_a_file_can_be_removed_and_a_large_one_is_not_sent(page, server):
    sign_up(page, server, "list-dropper")
    page.goto(f"{server.url}/lists/new/")
    picker, summary = page.get_by_label("Or choose a file"), page.locator(".reading-summary")
    page.get_by_label("Paste your list").fill("ant\nbee\ncow")
    picker.set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"ox\nhen"})
    expect(summary).to_have_text("2 read, 2 different")
    page.get_by_label("Remove this file").click()
    expect(summary).to_have_text("3 read, 3 different")
    picker.set_input_files({"name": "b.txt", "mimeType": "text/plain", "buffer": bytes(2**21 + 1)})
    expect(page.get_by_role("alert")).to_contain_text("b.txt was not taken")
    expect(picker).to_have_value("")


def test_without_javascript_a_file_is_previewed_and_then_saved(new_page, server):
    page = new_page(java_script_enabled=False)
    sign_up(page, server, "list-plain")
    page.goto(f"{server.url}/lists/new/")
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"loup,wolf\nours,bear"}
    page.get_by_label("Or choose a file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Column 2").select_option(label="Entry")
    page.get_by_role("button", name="Save list").click()
    expect(page.locator(".list-entries li > bdi")).to_have_text(["wolf", "bear"])
