from pathlib import Path

import pypdf

from calibration import card


def test_the_shipped_card_is_the_one_that_the_script_draws(tmp_path):
    card.draw_card(tmp_path / "card.pdf")
    [drawn], [shipped] = (
        pypdf.PdfReader(path).pages
        for path in (tmp_path / "card.pdf", Path(card.__file__).with_name("test-card.pdf"))
    )
    assert "100 mm" in drawn.extract_text()
    assert drawn.extract_text() == shipped.extract_text()
