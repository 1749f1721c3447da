from tests.support.browser import assert_accessible, sign_up


def test_a_newcomer_signs_up_and_logs_out(page, server):
    sign_up(page, server, "newcomer")
    assert_accessible(page)
    page.get_by_role("button", name="Log out").click()
    page.get_by_role("link", name="Log in").wait_for()
