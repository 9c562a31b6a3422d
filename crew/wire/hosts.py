"""What an endpoint's address says about it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from domain.settings import Endpoint


def is_openai(base_url: str) -> bool:
    """Regional hosts such as eu.api.openai.com included."""
    return f".{urlsplit(base_url).hostname}".endswith(".api.openai.com")


def is_loopback(base_url: str) -> bool:
    host = urlsplit(base_url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return f".{host}".endswith(".localhost")


def speaks_responses(endpoint: Endpoint) -> bool:
    return is_openai(endpoint.base_url) if endpoint.api == "auto" else endpoint.api == "responses"
