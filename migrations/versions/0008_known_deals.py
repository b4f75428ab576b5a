"""Games and help are known by their cards, under any rules. A form that is sent has a receipt.

No deal waits in a pool any more.
"""

import sqlalchemy as sa
from alembic import op

from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.layout import read_layout
from app.engine.likeness import fingerprint

revision = "0008"
down_revision = "0007"

_BATCH = 1000


def upgrade() -> None:
    op.add_column("games", sa.Column("deal", sa.Text()))
    op.add_column("games", sa.Column("unsealed_at", sa.BigInteger()))
    _fingerprint_games(op.get_bind())
    op.create_index("ix_games_player_id_deal", "games", ["player_id", "deal"])
    op.execute(
        """
        UPDATE games SET unsealed_at = (SELECT min(final_at) FROM attempts WHERE game_id = games.id)
        WHERE id IN (SELECT game_id FROM attempts WHERE final_at IS NOT NULL)
        """
    )
    _remake_helped_deals(op.get_bind())
    op.create_table(
        "receipts",
        sa.Column("form_hash", sa.Text(), nullable=False),
        sa.Column("sent_at", sa.BigInteger(), nullable=False),
        sa.Column("answer", sa.Text()),
        sa.PrimaryKeyConstraint("form_hash", name="pk_receipts"),
    )
    op.create_index("ix_receipts_sent_at", "receipts", ["sent_at"])
    _empty_the_pools()


def _empty_the_pools() -> None:
    """Nobody has seen these deals, and their levels did not ask that a fair player win them."""
    op.execute("DELETE FROM proven_deals WHERE dealt_at IS NULL")
    op.drop_index("ix_proven_deals_dealt_at_game_rules", "proven_deals")
    with op.batch_alter_table("proven_deals") as table:
        table.alter_column("dealt_at", nullable=False)


def _fingerprint_games(tx: sa.Connection) -> None:
    page = sa.text(
        "SELECT id, game, seed, layout FROM games WHERE id > :after ORDER BY id LIMIT :batch"
    ).columns(layout=sa.JSON)
    after = ""
    while rows := tx.execute(page, {"after": after, "batch": _BATCH}).all():
        found = [{"id": row.id, "deal": _deal_of(row.game, row.seed, row.layout)} for row in rows]
        tx.execute(sa.text("UPDATE games SET deal = :deal WHERE id = :id"), found)
        after = rows[-1].id


def _remake_helped_deals(tx: sa.Connection) -> None:
    # When help came was not stored. Its player's last play is too late to count against their own
    # final entries.
    plays = sa.text("SELECT player_id, max(updated_at) AS at FROM games GROUP BY player_id")
    last_play = {row.player_id: row.at for row in tx.execute(plays)}
    rows: dict[tuple[object, ...], dict[str, object]] = {}
    for found in tx.execute(
        sa.text(
            """
            SELECT player_id, game, rules, seed, NULL AS deal FROM helped_deals
            UNION ALL SELECT player_id, game, rules, seed, deal FROM games
            WHERE helped AND seed IS NULL
            """
        )
    ).all():
        cards = found.deal or _deal_of(found.game, found.seed, None)
        row = found._asdict() | {"deal": cards, "helped_at": last_play.get(found.player_id, 0)}
        rows.setdefault((found.player_id, cards, found.game, found.rules), row)
    op.drop_table("helped_deals")
    helped_deals = op.create_table(
        "helped_deals",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text()),
        sa.Column("deal", sa.Text(), nullable=False),
        sa.Column("helped_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "deal", "game", "rules", name="pk_helped_deals"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_helped_deals_player_id", ondelete="CASCADE"
        ),
    )
    op.bulk_insert(helped_deals, list(rows.values()))


def _deal_of(game: str, seed: str | None, layout: dict[str, str] | None) -> str:
    """No house rule changes where the cards are dealt."""
    rules = read_rules(game)
    return fingerprint(deal(rules, seed) if seed else read_layout(rules, layout or {}))
