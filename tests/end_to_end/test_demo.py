def test_the_demo_answers_from_the_day_that_it_draws(lapel, tmp_path):
    answers = [each["answer"] for each in lapel("demo")["answers"]]
    email, hidden, revealed, leader, recipe, keys, llama = answers
    assert "maya.okafor@example.com" in email
    assert "Café Luna" in email
    assert "crescent-moon-42" not in hidden
    assert "crescent-moon-42" in revealed
    assert "Priya" in leader
    assert "emon" in recipe
    assert "blue bowl" in keys
    assert llama is None
    assert not (tmp_path / "device").exists()
