"""Who may have which memories."""

from typing import TYPE_CHECKING

import click

from lapel_edge.cli import offering, offers
from lapel_edge.cli.offers import NO_RECALL, SHORT_ID, id_argument, open_market
from lapel_edge.cli.pack_options import Order, pack_options
from lapel_shared.console import terminal
from lapel_shared.errors import BadInput
from lapel_shared.text import display

if TYPE_CHECKING:
    from lapel_edge.device import Device
    from lapel_shared.market.records import Holdings

_names_argument = click.argument("names", metavar="NAME...", nargs=-1, required=True)


@offering.adapted
@click.command()
@click.option("--with", "people", metavar="NAME", multiple=True, help="A user, or several: bob,cy.")
@click.option("--community", default="", metavar="NAME", help="A community that you are in.")
@offering.until_option
@offering.preview_option
@pack_options
@terminal.yes_option
def share(
    order: Order,
    people: tuple[str, ...],
    community: str,
    expiry: str | None,
    preview: str | None,
    yes: bool,
) -> None:
    """Let people or a community have what you know about QUERY: a topic, a time, or ids.

    Everything is private until you do. They get it as it is now, and only if they ask.

    \b
    lapel share sourdough --with bob,cy --until "in 7 days"
    lapel share MEMORY_ID --community bakers
    """
    from lapel_edge.sharing.market.drafting import Terms
    from lapel_edge.sharing.market.expiry import parse_expiry

    names, community = _names(people), community.strip()
    if bool(names) == bool(community):
        raise BadInput("Give either --with NAME or --community NAME.")
    device, market = open_market()
    expires = parse_expiry(expiry, device.now())
    terms = Terms("people" if names else "community", names, community, expires=expires)
    offering.offer_anew(device, market, order, preview, terms, yes)


@click.group(cls=terminal.Commands, invoke_without_command=True)
@click.pass_context
def shares(context: click.Context) -> None:
    """List, get, change or revoke what is shared and sold, by you and with you."""
    if not context.invoked_subcommand:
        context.invoke(list_all)


@shares.command("list")
def list_all() -> None:
    """What you offer, to whom and until when, and what is offered to you."""
    from lapel_edge.sharing.market import followed

    device, market = open_market()
    held, installed = market.holdings(), followed.installed(device)
    if terminal.wants_json():
        received = [o | {"installed": o["id"] in installed} for o in offers.as_json(held.received)]
        terminal.print_json({"offered": offers.as_json(held.offered), "received": received})
        return
    _print_offered(device, held)
    if held.received:
        terminal.say("\nOffered to you. Install one with `lapel shares get ID`.", bold=True)
        terminal.print_table(
            ["id", "state", "from", "until", "title"],
            (
                [
                    each.id[:SHORT_ID],
                    "installed" if each.id in installed else each.state,
                    each.author + (f" in {each.community}" if each.community else ""),
                    offers.when(device, each.expires) if each.expires else "-",
                    each.outline.title + " (bought)" * each.bought,
                ]
                for each in held.received
            ),
        )


def _print_offered(device: "Device", held: "Holdings") -> None:
    if not (standing := [each for each in held.offered if each.state != "revoked"]):
        terminal.say("You offer nothing: all your memories are private.")
        return
    terminal.say("Offered by you. All else is private.", bold=True)
    terminal.print_table(
        ["id", "state", "until", "offer"],
        (
            [
                each.id[:SHORT_ID],
                each.state,
                offers.when(device, each.expires) if each.expires else "-",
                f"“{each.outline.title}” for {offers.audience_of(each)}. {each.problem}",
            ]
            for each in standing
        ),
    )


shares.add_command(offers.show)


@shares.command()
@id_argument
def get(offer_id: str) -> None:
    """Install what is shared with you, or what you have bought."""
    from lapel_edge.sharing.market import receiving

    offers.report_received(receiving.get(*open_market(), offer_id, terminal.progress_bar))


shares.add_command(offering.update)


@shares.command()
@id_argument
@_names_argument
def add(offer_id: str, names: tuple[str, ...]) -> None:
    """Share an offer with more people."""
    device, market = open_market()
    offer = market.amend(offer_id, add_people=_names(names))
    offers.report(offer, f"“{offer.outline.title}” is for {offers.terms_of(device, offer)}.")


@shares.command()
@id_argument
@_names_argument
def remove(offer_id: str, names: tuple[str, ...]) -> None:
    """Stop sharing an offer with some people. Copies that they installed stay."""
    device, market = open_market()
    offer = market.amend(offer_id, remove_people=_names(names))
    terms = offers.terms_of(device, offer)
    offers.report(offer, f"“{offer.outline.title}” is for {terms}. {NO_RECALL}")


@shares.command()
@id_argument
@click.argument("time", nargs=-1, required=True)
def until(offer_id: str, time: tuple[str, ...]) -> None:
    """Change when an offer ends: 2027-03-10, "in 7 days" or never."""
    from lapel_edge.sharing.market.expiry import parse_expiry

    device, market = open_market()
    expires = parse_expiry(" ".join(time), device.now())
    offer = market.amend(offer_id, expires=expires, never_expires=not expires)
    ends = f"ends at {offers.when(device, offer.expires)}" if offer.expires else "has no end"
    offers.report(offer, f"The offer of “{offer.outline.title}” {ends}.")


@shares.command()
@id_argument
@terminal.yes_option
def revoke(offer_id: str, yes: bool) -> None:
    """Destroy an offer's key for good, even for its buyers. Installed copies stay."""
    from lapel_edge.sharing.market import revoking

    device, market = open_market()
    if not (offer := market.show(offer_id)).mine:
        raise BadInput("That offer is not yours. `lapel pack remove` uninstalls a pack.")
    buyers = f" {display.count(offer.sales, 'buyer')} will lose the key." * bool(offer.sales)
    terminal.confirm(f"Revoke “{offer.outline.title}” for good?{buyers} {NO_RECALL}", yes)
    offers.report_ended(revoking.revoke(device, market, [offer.id]))


@shares.command()
@click.argument("memory_ids", metavar="MEMORY_ID...", nargs=-1, required=True)
@terminal.yes_option
def private(memory_ids: tuple[str, ...], yes: bool) -> None:
    """Make memories private again, by revoking every offer that holds one."""
    from lapel_edge.sharing.market import revoking

    device, market = open_market()
    holding = revoking.offers_holding(device, market, list(map(device.store.find, memory_ids)))
    if not holding:
        terminal.report({"revoked": []}, "That is private: no offer holds it.")
        return
    for each in holding:
        offers.show_first(f"{each.id}  “{each.outline.title}” for {offers.terms_of(device, each)}")
    many = display.count(len(holding), "offer")
    terminal.confirm(f"Revoke {many} for good, for any buyers too? {NO_RECALL}", yes)
    ended = revoking.revoke(device, market, [each.id for each in holding])
    terminal.report({"revoked": offers.as_json(ended.offers)}, f"Revoked {many}. {NO_RECALL}")
    terminal.warn(*ended.problems)


@shares.command()
@click.argument("offer_id", metavar="[ID]", default="")
def log(offer_id: str) -> None:
    """Who bought, opened or was refused your offers, newest first."""
    device, market = open_market()
    accesses = market.log(offer_id)
    terminal.report_table(
        offers.as_json(accesses),
        ["when", "who", "what", "id", "title"],
        (
            [offers.when(device, a.time), a.who, a.action, a.offer[:SHORT_ID], a.title]
            for a in accesses
        ),
        empty="Nobody has asked for a key.",
    )


def _names(typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(None, (name.strip() for each in typed for name in each.split(","))))
