"""Takes Unreal's launch flags: python -m unreal_bridge.stand_in -PixelStreamingURL=ws://127.0.0.1:8888"""

import asyncio
import sys

from unreal_bridge.stand_in.streamer import Flags, Streamer

asyncio.run(Streamer(Flags.parse(sys.argv[1:])).run())
