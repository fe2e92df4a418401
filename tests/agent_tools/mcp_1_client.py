"""A client on mcp 1.26, run in an environment of its own: PROGRAM URL. Prints what each transport gave."""

if __name__ == "__main__":
    import asyncio
    import json
    import os
    import sys

    from mcp import ClientSession, StdioServerParameters
    from mcp.client.stdio import stdio_client
    from mcp.client.streamable_http import streamable_http_client

    async def talk(transport):
        async with transport as (incoming, outgoing, *_), ClientSession(incoming, outgoing) as session:
            await session.initialize()
            names = [tool.name for tool in (await session.list_tools()).tools]
            good = await session.call_tool("analyze_move", {"move": "e4", "effort": "fast"})
            bad = await session.call_tool("analyze_move", {"move": "e5"})
            picture = await session.read_resource(good.content[1].uri)
            return ["check_reply" in names, good.structuredContent["tool"], bad.isError, picture.contents[0].mimeType]

    stdio = StdioServerParameters(command=sys.argv[1], args=["mcp"], env=dict(os.environ))
    print(json.dumps([asyncio.run(talk(stdio_client(stdio))), asyncio.run(talk(streamable_http_client(sys.argv[2])))]))
