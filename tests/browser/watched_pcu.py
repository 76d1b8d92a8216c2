"""The `pcu` command, with any attempt to reach beyond loopback stopped and logged."""

import sys
import traceback

from pcu_core.cli.main import main


def stop_outside_requests(event, arguments):
    address = {"socket.connect": arguments[-1:], "socket.getaddrinfo": (arguments,)}.get(event)
    if address and isinstance(address[0], tuple) and address[0][0] not in ("127.0.0.1", "::1", "localhost", "0.0.0.0"):
        print(f"Traceback of a request to {address[0][0]}:", *traceback.format_stack(limit=8), flush=True)
        raise OSError("the tests allow loopback only")


if __name__ == "__main__":
    sys.addaudithook(stop_outside_requests)
    sys.exit(main())
