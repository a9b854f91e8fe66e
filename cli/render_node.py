"""`banker render-node`"""

from cli.common import DataDir, read_settings, run


def render_node(data_dir: DataDir = None) -> None:
    """Run one render node: Unreal instances on this machine's GPUs. It needs only Redis."""
    from core.local_servers import running_servers
    from core.telemetry import configure_telemetry
    from unreal_bridge.node.server import run_node
    from unreal_bridge.settings import RenderSettings

    settings = read_settings(data_dir)
    configure_telemetry("render-node", settings)
    stores = settings if settings.redis_url else running_servers(settings) or settings
    run(run_node(stores, RenderSettings()))
