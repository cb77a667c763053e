"""Contracts on a town's board. The reward lies in escrow until it is paid, once, or returned."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Select, select

from fogline.commands import limits
from fogline.commands.charts.holding import hand_over, held_to_send
from fogline.commands.charts.sharing import grant
from fogline.commands.game import CommandContext
from fogline.commands.limits import Daily, Kept
from fogline.commands.trade.coins import check_positive, check_room, move_coins
from fogline.commands.trade.market import check_for_sale
from fogline.rules import checks
from fogline.rules.characters.activity import ActivityKind, News
from fogline.rules.charts.charts import Chart, ChartDetail, GrantScope
from fogline.rules.map.records import ChartScale
from fogline.rules.refusals import invalid, not_allowed, not_found
from fogline.rules.trade.trade import Contract, ContractStatus, LedgerReason, Terms, Undertaking
from fogline.rules.world.clock import DAY, as_datetime
from fogline.storage.charts.charts import grants
from fogline.storage.db.repository import Where
from fogline.storage.ids import Kind, new_id
from fogline.storage.trade.trade import contracts, undertakings
from fogline.storage.world.feed import FeedKind
from fogline.views.charts.charts import chart_hexes

MAX_HEXES = 400
MAX_ATTACHMENTS = 20


async def post_contract(ctx: CommandContext, terms: Terms, attachment_ids: Sequence[str] = ()) -> Contract:
    poster, terms = await ctx.actor(), _checked(ctx, terms)
    town = next((town for town in (await ctx.atlas()).towns if town.hex == terms.town), None)
    if town is None:
        raise invalid(f"The atlas has no town at {terms.town}.", "town")
    await limits.spend(ctx, poster.id, Kept.CONTRACTS)
    await limits.spend(ctx, poster.id, Daily.CONTRACTS_POSTED)
    contract = Contract(
        **vars(terms),
        id=new_id(Kind.CONTRACT),
        poster_id=poster.id,
        town_name=town.name,
        status=ContractStatus.OPEN,
        posted_at=ctx.now,
    )
    await move_coins(ctx, poster.id, -contract.reward, LedgerReason.ESCROW, contract.title)
    await contracts.add(ctx.tx, contract)
    ctx.record(FeedKind.CONTRACT_POSTED, contractId=contract.id, posterId=poster.id, reward=contract.reward)
    checks.at_most(attachment_ids, MAX_ATTACHMENTS, "attachments")
    for index, id in enumerate(attachment_ids):
        await grant(
            ctx,
            await held_to_send(ctx, id, "attachments", index),
            GrantScope.CONTRACT,
            contract.id,
            contract.deadline,
        )
    return contract


async def take_contract(ctx: CommandContext, contract_id: str) -> Contract:
    taker, contract = await ctx.actor(), await _open_contract(ctx, contract_id)
    if contract.poster_id == taker.id:
        raise not_allowed("That contract is your own.", "contractId")
    if not await undertakings.count(ctx.tx, _taken(contract, taker.id)):
        await limits.spend(ctx, taker.id, Daily.CONTRACTS_TAKEN)
        taking = Undertaking(id=new_id(Kind.UNDERTAKING), contract_id=contract.id, character_id=taker.id)
        await ctx.tell((contract.poster_id, _news(ActivityKind.CONTRACT_TAKEN, contract, taker.id)))
        await undertakings.add(ctx.tx, taking)
    # Only the first taker starts the notice period. Otherwise takers could take turns, and keep the reward in
    # escrow.
    if contract.cancellable_at is None:
        notice_ends = ctx.now + ctx.rules.contracts.notice_days * DAY
        contract = await contracts.save(ctx.tx, replace(contract, cancellable_at=notice_ends))
    return contract


async def drop_contract(ctx: CommandContext, contract_id: str) -> Contract:
    taker, contract = await ctx.actor(), await _open_contract(ctx, contract_id)
    if not await undertakings.remove(ctx.tx, _taken(contract, taker.id)):
        raise not_allowed("You have not taken that contract.", "contractId")
    ctx.tx.notify(taker.id)
    await ctx.tell((contract.poster_id, _news(ActivityKind.CONTRACT_DROPPED, contract, taker.id)))
    return contract


async def fulfill_contract(ctx: CommandContext, contract_id: str, chart_id: str) -> Contract:
    taker, contract = await ctx.actor(), await _open_contract(ctx, contract_id)
    if not await undertakings.count(ctx.tx, _taken(contract, taker.id)):
        raise not_allowed("Take the contract first.", "contractId")
    chart = await held_to_send(ctx, chart_id, unlisted=True)
    await _check_meets(ctx, chart, contract)
    await check_for_sale(ctx, chart, "chartId")
    await check_room(ctx, taker, contract.reward, "contractId")
    await move_coins(ctx, taker.id, contract.reward, LedgerReason.REWARD, contract.title, contract.poster_id)
    await hand_over(ctx, chart, holder_id=contract.poster_id)
    return await close(ctx, replace(contract, chart_id=chart.id), ContractStatus.FULFILLED, taker.id)


async def cancel_contract(ctx: CommandContext, contract_id: str) -> Contract:
    poster, contract = await ctx.actor(), await _open_contract(ctx, contract_id)
    if contract.poster_id != poster.id:
        raise not_allowed("Only its poster can cancel a contract.", "contractId")
    until = contract.cancellable_at or 0
    if ctx.now < until and await undertakings.count(ctx.tx, undertakings.c.contract_id == contract.id):
        when = f"{as_datetime(until):%Y-%m-%d %H:%M} UTC"
        raise not_allowed(f"Someone has taken that contract, so it stands until {when}.", "contractId")
    return await close(ctx, contract, ContractStatus.CANCELLED)


async def cancel_any_contract(ctx: CommandContext, contract_id: str) -> Contract:
    """The game master's cancellation, which ignores the notice period."""
    return await close(ctx, await _open_contract(ctx, contract_id), ContractStatus.CANCELLED)


def lapsed(now: int) -> Select[str]:
    """Selects the open contracts that are past their deadline.

    They come in order of deadline, because each refund is dated by its deadline in the ledger.
    """
    return select(contracts.c.id).where(_lapsed(now)).order_by(contracts.c.deadline, contracts.c.stamp)


async def expire(ctx: CommandContext, contract_id: str) -> None:
    """Closes a lapsed contract as of its deadline. Does nothing if another worker has already closed it."""
    if contract := await contracts.first(ctx.tx, contracts.c.id == contract_id, _lapsed(ctx.now)):
        await close(replace(ctx, now=contract.deadline), contract, ContractStatus.EXPIRED)


async def close(
    ctx: CommandContext, contract: Contract, status: ContractStatus, winner_id: str | None = None
) -> Contract:
    """Ends a contract and its attachments' grants. Refunds the reward unless the contract was fulfilled."""
    terms = {"posterId": contract.poster_id, "reward": contract.reward}
    paid = {"takerId": winner_id} if winner_id else {}
    ctx.record(FeedKind.CONTRACT_CLOSED, contractId=contract.id, status=status.name, **terms, **paid)
    await _tell_of_closing(ctx, contract, status, winner_id)
    if status is not ContractStatus.FULFILLED:
        await move_coins(ctx, contract.poster_id, contract.reward, LedgerReason.REFUND, contract.title)
    await limits.recount(ctx, contract.poster_id, Kept.CONTRACTS, -1)
    attached = grants.c.audience_id == contract.id
    ctx.tx.notify(*(each.chart_id for each in await grants.all(ctx.tx, attached)))
    await grants.remove(ctx.tx, attached)
    return await contracts.save(ctx.tx, replace(contract, status=status, winner_id=winner_id))


async def _tell_of_closing(
    ctx: CommandContext, contract: Contract, status: ContractStatus, winner_id: str | None
) -> None:
    news = _news(ActivityKind[f"CONTRACT_{status.name}"], contract, winner_id)
    # Takers do not know of each other, so the rest are not told who delivered.
    for_the_rest = _news(ActivityKind.CONTRACT_LOST, contract) if winner_id else news
    takers = [each.character_id for each in await undertakings.all(ctx.tx, contract_id=contract.id)]
    await ctx.tell(
        (contract.poster_id, news), *((id, news if id == winner_id else for_the_rest) for id in takers)
    )


def _news(kind: ActivityKind, contract: Contract, actor_id: str | None = None) -> News:
    return News(kind, contract.id, actor_id, title_of=contract.id, coins=contract.reward)


async def _open_contract(ctx: CommandContext, contract_id: str) -> Contract:
    contract = await contracts.get(ctx.tx, contract_id)
    if contract is None:
        raise not_found("contract", "contractId")
    if (status := contract.status_at(ctx.now)) is not ContractStatus.OPEN:
        raise not_allowed(f"That contract is {status.name}.", "contractId")
    return contract


def _checked(ctx: CommandContext, terms: Terms) -> Terms:
    check_positive(terms.reward, "reward")
    if terms.deadline <= ctx.now:
        raise invalid("That time has passed on the game clock.", "deadline")
    if not 1 <= len(terms.hexes) <= MAX_HEXES:
        raise invalid(f"A contract asks for 1 to {MAX_HEXES} hexes.", "hexes")
    checks.between(terms.min_confidence, 0, 100, "minConfidence")
    checks.between(terms.min_freshness, 0, 100, "minFreshness")
    checks.between(terms.min_precision, 0, 100, "minPrecision")
    hexes = (checks.in_world(hex, ctx.world.size, "hexes", index) for index, hex in enumerate(terms.hexes))
    return replace(terms, title=checks.name(terms.title, "title"), hexes=tuple(dict.fromkeys(hexes)))


async def _check_meets(ctx: CommandContext, chart: Chart, contract: Contract) -> None:
    on_paper = await chart_hexes(ctx, chart)
    for hex in contract.hexes:
        if hex not in on_paper:
            raise not_allowed(f"The chart lacks {hex}.", "chartId")
        if (scale := on_paper[hex].record.scale) is not ChartScale.REGIONAL:
            raise not_allowed(
                f"The chart has {hex} at {scale.name} scale, and a contract asks for REGIONAL.", "chartId"
            )
        if contract.detail is ChartDetail.FULL and not on_paper[hex].record.holds_content:
            raise not_allowed(f"The chart has only the terrain of {hex}.", "chartId")
        if shortfall := contract.shortfall(on_paper[hex].quality_at(ctx.now)):
            raise not_allowed(f"At {hex} the chart has {shortfall}.", "chartId")


def _taken(contract: Contract, character_id: str) -> Where:
    return (undertakings.c.contract_id == contract.id) & (undertakings.c.character_id == character_id)


def _lapsed(now: int) -> Where:
    return (contracts.c.status == ContractStatus.OPEN) & (contracts.c.deadline <= now)
