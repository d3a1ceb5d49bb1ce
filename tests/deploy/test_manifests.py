"""The manifests say what the code says."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from deploy.replicated_kafka import FAILOVER_SETTINGS
from pisti_platform.storage.database import schema_name
from pisti_platform.storage.postgres import PostgresDatabase
from pisti_wiring.rights import CALLS
from pisti_wiring.services import SERVICES, stored_services
from tests.deploy.manifests import OVERLAYS, build, selects
from tests.deploy.needs import wire
from tests.deploy.tools import ROOT

CALLED = [service for service in SERVICES if any(service in called for called in CALLS.values())]
# For superusers, and for CloudNativePG's probes and metrics.
SPARE_CONNECTIONS = 20


@pytest.fixture(params=OVERLAYS)
def overlay(request):
    return build(request.param)


@pytest.fixture
def production():
    return build("production")


@pytest.fixture(scope="module")
def wirings(tmp_path_factory):
    # On a thread of its own, so as to leave other tests' event loop alone.
    with ThreadPoolExecutor(1) as thread:
        return {
            service: thread.submit(
                asyncio.run, wire(service, tmp_path_factory.mktemp(service))
            ).result()
            for service in SERVICES
        }


def admitted(overlay, direction, pod, other_labels, port):
    """Whether the policies on `pod` let it talk with a pod of its namespace that has the labels."""
    peers = "from" if direction == "ingress" else "to"
    return any(
        any(allowed["port"] in port for allowed in rule["ports"])
        and any(
            "namespaceSelector" not in peer and selects(peer["podSelector"], other_labels)
            for peer in rule.get(peers, [{"podSelector": {}}])
        )
        for policy in overlay.all("NetworkPolicy").values()
        if pod in overlay.selected_by(policy["spec"]["podSelector"])
        for rule in policy["spec"].get(direction, ())
    )


def test_every_service_runs_and_can_lose_a_pod(production):
    served = {name: production.container(name).get("args") for name in production.pods}
    assert {name for name in served if served[name] == ["serve", name]} == set(SERVICES)
    for service in SERVICES:
        autoscaler = production.spec("HorizontalPodAutoscaler", service)
        assert autoscaler["scaleTargetRef"]["name"] == service
        assert autoscaler["minReplicas"] >= 2
        assert "replicas" not in production.spec("Deployment", service)
        budget = production.spec("PodDisruptionBudget", service)
        assert production.selected_by(budget["selector"]) == {service}


def test_every_pod_has_its_resources_and_every_service_its_probes(overlay):
    for name in overlay.pods:
        container = overlay.container(name)
        assert container["resources"]["requests"].keys() == {"cpu", "memory"}
        assert "memory" in container["resources"]["limits"]
        assert container["securityContext"]["readOnlyRootFilesystem"]
        if name in (*SERVICES, "janus"):
            assert {"startupProbe", "readinessProbe", "livenessProbe"} <= container.keys()


def test_pods_run_as_the_images_user(overlay):
    [user] = re.findall(r"^USER (\d+)$", (ROOT / "deploy/Dockerfile").read_text(), re.MULTILINE)
    for service in SERVICES:
        assert overlay.pods[service]["spec"]["securityContext"]["runAsUser"] == int(user)


def test_a_called_service_is_headless_so_that_calls_spread_over_its_replicas(overlay):
    for service in CALLED:
        spec = overlay.spec("Service", service)
        assert spec["clusterIP"] == "None"
        assert overlay.selected_by({"matchLabels": spec["selector"]}) == {service}


def test_every_pod_is_closed_in_both_directions(overlay):
    closed = overlay.spec("NetworkPolicy", "closed")
    assert closed["policyTypes"] == ["Ingress", "Egress"]
    assert overlay.selected_by(closed["podSelector"]) == overlay.pods.keys()


def test_the_network_lets_through_exactly_the_calls_that_services_may_make(overlay):
    labels = {name: pod["metadata"]["labels"] for name, pod in overlay.pods.items()}
    open_ways = {
        (caller, called)
        for caller in labels
        for called in labels
        if admitted(overlay, "egress", caller, labels[called], (50051, "grpc"))
        and admitted(overlay, "ingress", called, labels[caller], (50051, "grpc"))
    }
    assert open_ways == {(caller, called) for caller in CALLS for called in CALLS[caller]}


def test_a_service_has_the_right_to_call_those_that_it_dials_and_no_other(wirings):
    # The gateway dials most of them only when a route asks.
    assert wirings["gateway"].dials <= set(CALLS["gateway"])
    for service in CALLS.keys() - {"gateway"}:
        assert wirings[service].dials == set(CALLS[service]), service


def test_only_those_who_store_something_reach_postgres(overlay):
    expected = {*stored_services(), "migrate", "console"}
    server = {"cnpg.io/cluster": "postgres"}
    assert {p for p in overlay.pods if admitted(overlay, "egress", p, server, [5432])} == expected
    clients = overlay.spec("NetworkPolicy", "postgres")["ingress"][0]["from"][0]["podSelector"]
    assert overlay.selected_by(clients) == expected


def test_the_services_and_the_console_alone_reach_kafka(overlay):
    [listener] = overlay.spec("Kafka", "events")["kafka"]["listeners"]
    broker, port, expected = (
        {"strimzi.io/cluster": "events"},
        [listener["port"]],
        {*SERVICES, "console"},
    )
    assert {p for p in overlay.pods if admitted(overlay, "egress", p, broker, port)} == expected
    peers = listener["networkPolicyPeers"]
    assert {p for peer in peers for p in overlay.selected_by(peer["podSelector"])} == expected


def test_no_outage_of_kafka_or_postgres_restarts_a_pod(overlay):
    for service in SERVICES:
        probes = [overlay.container(service)[f"{one}Probe"] for one in ("startup", "liveness")]
        assert {probe["httpGet"]["path"] for probe in probes} == {"/livez"}


def test_no_two_copies_of_the_data_share_a_node(production):
    affinity = production.spec("Cluster", "postgres")["affinity"]
    assert affinity == {"podAntiAffinityType": "required", "topologyKey": "kubernetes.io/hostname"}
    brokers = production.spec("KafkaNodePool", "nodes")["template"]["pod"]["affinity"]
    [rule] = brokers["podAntiAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]
    assert rule["topologyKey"] == "kubernetes.io/hostname"


def test_the_brokers_fail_over_as_fast_as_those_of_the_chaos_run(production):
    config = production.spec("Kafka", "events")["kafka"]["config"]
    assert {key: str(config[key]) for key in FAILOVER_SETTINGS} == FAILOVER_SETTINGS


def test_only_the_chat_service_reaches_janus_or_has_its_secret(overlay):
    labels = {name: pod["metadata"]["labels"] for name, pod in overlay.pods.items()}
    api = (8088, "api")
    assert {p for p in labels if admitted(overlay, "ingress", "janus", labels[p], api)} == {"chat"}
    assert {p for p in labels if admitted(overlay, "egress", p, labels["janus"], api)} == {"chat"}
    holders = {p for p in labels if ("janus", "secret") in overlay.secret_files(p).values()}
    assert holders == {"chat", "janus"}


def test_every_port_that_janus_may_offer_is_open_to_browsers(overlay):
    [source] = overlay.container("janus")["envFrom"]
    settings = overlay.all("ConfigMap")[source["configMapRef"]["name"]]["data"]
    first, last = map(int, settings["PISTI_JANUS_MEDIA_PORTS"].split("-"))
    published = [
        (p["port"], p["protocol"]) for p in overlay.spec("Service", "janus-media")["ports"]
    ]
    assert published == [(port, "UDP") for port in range(first, last + 1)]
    assert len(published) <= 50, "AWS's Network Load Balancer takes no more"
    from_anywhere = {"ports": [{"port": first, "endPort": last, "protocol": "UDP"}]}
    assert from_anywhere in overlay.spec("NetworkPolicy", "janus")["ingress"]


def test_the_topics_are_those_that_the_services_would_create(overlay, wirings):
    declared = {
        name: (spec["partitions"], {key: str(value) for key, value in spec["config"].items()})
        for name, topic in overlay.all("KafkaTopic").items()
        for spec in [topic["spec"]]
    }
    wanted = {name: shape for one in wirings.values() for name, shape in one.bus.topics().items()}
    assert declared == wanted


def test_no_topic_wants_more_copies_than_there_are_brokers(overlay):
    brokers = overlay.spec("KafkaNodePool", "nodes")["replicas"]
    in_sync = overlay.spec("Kafka", "events")["kafka"]["config"]["min.insync.replicas"]
    for topic in overlay.all("KafkaTopic").values():
        assert in_sync <= topic["spec"]["replicas"] <= brokers


@pytest.mark.parametrize("service", SERVICES)
def test_a_service_may_do_in_kafka_what_it_does_and_no_more(production, wirings, service):
    bus = wirings[service].bus
    needed = {("Read", "topic", topic, "literal") for topic in bus.reads()}
    needed |= {("Write", "topic", topic, "literal") for topic in bus.writes(service)}
    own_groups = f"pisti.{service}."
    needed |= {
        ("Read", "group", own_groups, "prefix")
        if group.startswith(own_groups)
        else ("Read", "group", group, "literal")
        for group in bus.groups()
    }
    assert production.acls(f"pisti-{service}") == needed


def test_only_the_bots_may_read_the_bots_cards(overlay):
    reading = ("Read", "topic", "pisti.bot-turns", "literal")
    assert [user for user in overlay.all("KafkaUser") if reading in overlay.acls(user)] == [
        "pisti-bots"
    ]


def test_each_schema_has_a_role_of_its_own(overlay):
    names = {schema_name(service) for service in stored_services()}
    schemas = overlay.spec("Database", "pisti")["schemas"]
    assert {(schema["name"], schema["owner"]) for schema in schemas} == {(n, n) for n in names}
    roles = overlay.spec("Cluster", "postgres")["managed"]["roles"]
    memberships = {role["name"]: set(role.get("inRoles", ())) for role in roles}
    assert memberships == {name: set() for name in names} | {"pisti_operator": names}


def test_postgres_has_connections_for_the_most_replicas_in_a_rolling_update(production):
    pool = PostgresDatabase("table", "postgresql://")._engine.pool
    each = pool.size() + pool._max_overflow
    cluster = production.spec("Cluster", "postgres")
    limits = {role["name"]: role["connectionLimit"] for role in cluster["managed"]["roles"]}
    for service in stored_services():
        most = production.spec("HorizontalPodAutoscaler", service)["maxReplicas"]
        deployment = production.spec("Deployment", service)
        surge = deployment["strategy"]["rollingUpdate"]["maxSurge"]
        # So a batch of stopping pods is gone before the next begins to stop.
        grace = deployment["template"]["spec"]["terminationGracePeriodSeconds"]
        assert deployment["minReadySeconds"] > grace
        assert (most + 2 * surge) * each <= limits[schema_name(service)], service
    assert (len(stored_services()) + 1) * each <= limits["pisti_operator"]
    most_connections = int(cluster["postgresql"]["parameters"]["max_connections"])
    assert sum(limits.values()) + SPARE_CONNECTIONS <= most_connections


def test_a_service_is_given_no_key_or_password_of_another(overlay):
    for service in SERVICES:
        for secret, key in overlay.secret_files(service).values():
            assert set(re.split(r"[-.]", f"{secret}-{key}")) & {*SERVICES, "operator"} <= {service}
            assert secret != "signing-key" or service == "gateway"


def secrets_named_in(value):
    if isinstance(value, list):
        return {name for item in value for name in secrets_named_in(item)}
    if not isinstance(value, dict):
        return set()
    references = ("secret", "secretRef", "secretKeyRef", "passwordSecret")
    named = {value.get("secretName"), *(value.get(key, {}).get("name") for key in references)}
    return named - {None} | secrets_named_in(list(value.values()))


def test_no_secret_is_committed_and_every_one_referred_to_is_documented():
    section = (ROOT / "docs/kubernetes.md").read_text().partition("## Secrets")[2]
    rows = re.findall(r"^\| (`.*?) \|", section.partition("\n## ")[0], re.MULTILINE)
    documented = set(re.findall(r"`([a-z-]+)`", " ".join(rows)))
    resources = [resource for name in OVERLAYS for resource in build(name).resources]
    assert "Secret" not in {resource["kind"] for resource in resources}
    assert secrets_named_in(resources) == documented
