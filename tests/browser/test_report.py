"""Download the report and the log plot, and open them as their reader would: from disk."""

from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
from playwright.sync_api import expect

from tests.reported import AWKWARD, named_project, reviewed_project


def on_export_page(user, project, folder):
    project.save(folder / "project.pcu")
    return user.visit().upload("project_file", folder / "project.pcu").go("Export")


def opened(reader, content, path):
    path.write_bytes(content)
    reader.page.goto(path.as_uri())
    expect(reader.page.locator(".plot:not([data-drawn])")).to_have_count(0)
    return reader.page


def saved(page, figure, label):
    with page.expect_download() as started:
        page.locator(figure).get_by_role("button", name=label).click()
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def test_the_report_draws_itself_from_disk_and_asks_for_nothing(user, new_user, tmp_path):
    content = on_export_page(user, named_project(*AWKWARD), tmp_path).download("Report")
    reader, complaints = new_user(), []
    reader.page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page = opened(reader, content, tmp_path / "report.html")

    assert page.locator("#sankey .sankey-link").count() >= 2
    assert page.locator("#crossplot .point").count() > 1000
    assert sorted(page.locator("#summary .ytick").all_text_contents()) == sorted(AWKWARD)
    for number, name in enumerate(AWKWARD, 1):
        expect(page.locator(f"#well-{number} h2")).to_have_text(f"{name} Training well")
        assert page.locator(f"#log-{number} .js-line").count() > 6
        assert name in page.locator(f"#log-{number} .annotation-text").all_text_contents()  # as its zone
    assert page.locator("b, img, [data-title*=cloud i], [data-title*=share i]").count() == 0

    page.locator("#well-4").get_by_role("row", name="1239.75").click()
    page.wait_for_function("document.querySelector('#log-4 .plot').layout.yaxis.range.join() == '1250.75,1234.75'")
    name, picture = saved(page, "#log-4", "Save PNG")
    assert (name, picture[1:4]) == ("___x logs.png", b"PNG")
    assert [url for url in reader.requests if not url.startswith("blob:")] == [(tmp_path / "report.html").as_uri()]
    assert complaints == []

    # The policy refuses even the test's own server.
    refused = """url => new Promise(done => {
        document.addEventListener("securitypolicyviolation", event => done(event.effectiveDirective));
        fetch(url, {mode: "no-cors"}).then(() => done("fetched"), () => {});
    })"""
    assert page.evaluate(refused, f"{reader.server.url}/_stcore/health") == "connect-src"


def test_a_log_plot_and_a_figure_come_out_as_chosen(user, new_user, tmp_path):
    on_export_page(user, reviewed_project(), tmp_path).choose("well", "W-2").choose("print_scale", "1:200")
    user.choose("paper", "Letter").type("print_top", 1230).type("print_base", 1260).sees("1 page at 1:200")
    assert user.window("printed_tracks") == [1230, 1260]
    [sheet] = pypdfium2.PdfDocument(user.download("PDF"))
    assert sheet.get_size() == (612, 792)
    assert all(words in sheet.get_textpage().get_text_bounded() for words in ("W-2", "1:200", "1230–1260 m"))
    user.type("print_base", 1200).sees("is not above base")

    page = opened(new_user(), user.download("Figures for slides"), tmp_path / "figures.html")
    name, drawing = saved(page, "figure >> nth=0", "Save SVG")
    assert name == "Planted Sankey.svg"
    assert "Stage 1" in "".join(ElementTree.fromstring(drawing).itertext())
