import pytest

from agent.config import config_file
from tests.support.scripted import Raw, call

LAMP = {"entity_id": "light.lamp", "state": "on", "attributes": {"friendly_name": "Lamp", "access_token": "feed"}}
HEAT = {"entity_id": "sensor.heat", "state": "21", "attributes": {"unit_of_measurement": "°C"}}
SERVICES = [
    {"domain": "light", "services": {"turn_on": {"fields": {"more": {"fields": {"flash": {}}}}}}},
    {"domain": "weather", "services": {"get_forecasts": {"response": {"optional": False}}}},
]


@pytest.fixture(autouse=True)
def house(home, standin, monkeypatch):
    monkeypatch.setenv("HASS_TOKEN", "a-long-lived-token")
    config_file.change(home, {"homeassistant.base_url": standin.url})
    standin.routes = {
        "GET /api/states": [LAMP, HEAT],
        "GET /api/states/light.lamp": LAMP,
        "GET /api/services": SERVICES,
        "POST /api/template": {"entities": ["sensor.heat"], "areas": ["Hall"]},
        "POST /api/services/light/turn_on": [LAMP],
        "POST /api/services/weather/get_forecasts": {"changed_states": [], "service_response": {"sky": "clear"}},
    }


def test_looking_does_not_ask(use, standin):
    lights, hall, lamp, services = use(
        "homeassistant",
        call("ha_list_entities", domain="light"),
        call("ha_list_entities", area="Hall"),
        call("ha_get_state", entity_id="light.lamp"),
        call("ha_list_services", domain="light"),
    )
    assert lights.endswith("\nlight.lamp: on (Lamp)")
    assert "sensor.heat: 21 °C" in hall and "lamp" not in hall
    assert "Lamp" in lamp and "feed" not in lamp
    assert "turn_on(flash)" in services
    assert standin.asked[2].json["variables"] == {"area": "Hall"}
    assert standin.asked[0].headers["Authorization"] == "Bearer a-long-lived-token"


def test_failures_are_short_and_the_card_goes_on(use, standin):
    standin.first = [Raw({}, 401), Raw({}, 429, headers={"Retry-After": "99"}), Raw("")]
    told = use("homeassistant", *[call("ha_list_entities", domain=each) for each in "abc"])
    assert all(words in each for words, each in zip(["refused", "rate limit", "empty"], told, strict=True))


def test_calling_a_service_waits_for_a_person(use, standin):
    use("homeassistant", call("ha_call_service", domain="light", service="turn_on"))
    assert use.card.status == "blocked" and not standin.asked


def test_allowed_calls_go_through_except_bad_names_and_host_commands(use, home, standin):
    config_file.change(home, {"profiles.house.unasked": ["homeassistant"]})
    lit, sky, *refused = use(
        "homeassistant",
        call("ha_call_service", domain="light", service="turn_on", entity_id="light.lamp", data='{"flash": "long"}'),
        call("ha_call_service", domain="weather", service="get_forecasts"),
        call("ha_call_service", domain="light", service="../shell_command/x"),
        call("ha_call_service", domain="Shell_Command", service="x"),
        call("ha_get_state", entity_id="../config"),
        call("ha_call_service", domain="shell_command", service="x"),
        profile="house",
    )
    assert "light.lamp: on" in lit and "clear" in sky
    assert standin.asked[1].json == {"flash": "long", "entity_id": "light.lamp"}
    assert [each.startswith("Error") for each in refused] == [True] * 3
    assert use.card.status == "blocked" and len(standin.asked) == 4
