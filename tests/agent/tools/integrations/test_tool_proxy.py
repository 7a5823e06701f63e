from agent.config import config_file, tool_proxy


def test_one_address_and_token_serve_the_chosen_tools(cli, home):
    assert "paste the whole key" in cli("model", "gateway", "https://gateway.invalid").stderr
    cli.json("model", "gateway", "https://{vendor}-gateway.invalid", "--for", "web", "--for", "tts", input="a-token\n")
    routes = [tool_proxy.route(home, config_file.load(home), each) for each in ("web", "browser")]
    assert routes == [tool_proxy.Route("https://firecrawl-gateway.invalid", "a-token"), None]
    cli.json("model", "gateway", "https://gateway.invalid/")
    assert tool_proxy.route(home, config_file.load(home), "browser") == tool_proxy.Route(
        "https://gateway.invalid/browser-use", "a-token"
    )
    assert "a-token" not in home.config.read_text()
    listed = {each["name"]: each["gateway"] for each in cli.json("tools", "gateway", "tts", "off")}
    assert (listed["web"], listed["tts"], listed["file"]) == (True, False, False)
