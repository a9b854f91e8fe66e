from benchmarks.word_errors import word_error_rate


def test_only_what_was_misheard_counts():
    said = ["zero two nine", "it is sixty five dollars", "alright"]
    assert word_error_rate(said, ["029", "It is $65.", "All right!"]) == 0
    assert word_error_rate(said, ["028", "It is $65.", ""]) == 0.3
