"""The deals that agree with what one player knows. They are counted, so that a sample is exactly uniform."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from math import comb, prod
from random import Random

from companion.game.analysis.masks import Mask, Memo, bits_of

_Needs = tuple[int, ...]  # how many tiles each holder still lacks


class Deals:
    """The ways to share out the `unseen` tiles, so that each seat gets its count and none that it has denied.

    What is left over was never dealt. Tiles that the same seats may hold are alike, and are counted as one lot.
    """

    def __init__(self, unseen: Mask, counts: Mapping[int, int], denied: Mapping[int, Mask]) -> None:
        self._seats = tuple(counts)
        self._needs = tuple(counts.values())
        lots: dict[tuple[bool, ...], list[Mask]] = {}
        for bit in bits_of(unseen):
            lots.setdefault(tuple(not bit & denied[seat] for seat in self._seats), []).append(bit)
        self._lots = sorted(lots.items(), key=lambda lot: sum(lot[0]))  # the freest last, where it has no choice
        self._splits = Memo[tuple[int, _Needs], Counter[_Needs]](lambda key: self._count_splits(*key))
        self.count = self._ways(0, self._needs)

    def sample(self) -> Iterator[dict[int, Mask]]:
        """Each deal once, in a shuffled order that is the same every time."""
        random = Random(0)
        seen: set[tuple[Mask, ...]] = set()
        while len(seen) < self.count:
            hands = self._random_deal(random)
            if hands not in seen:
                seen.add(hands)
                yield dict(zip(self._seats, hands, strict=True))

    def _ways(self, lot: int, needs: _Needs) -> int:
        """In how many ways the lots from this one on can fill these needs."""
        if lot == len(self._lots):
            return 0 if any(needs) else 1
        return self._splits[lot, needs].total()

    def _count_splits(self, lot: int, needs: _Needs) -> Counter[_Needs]:
        """For each way to split this lot by number, how many deals go on from it."""
        may_hold, tiles = self._lots[lot]
        later_tiles = sum(len(tiles) for _holders, tiles in self._lots[lot + 1 :])
        shares = (range(need + 1 if may else 1) for need, may in zip(needs, may_hold, strict=True))
        splits = Counter[_Needs]()
        for split in product(*shares) if later_tiles else [needs]:
            is_allowed = all(may or not share for may, share in zip(may_hold, split, strict=True))
            if is_allowed and sum(needs) - later_tiles <= sum(split) <= len(tiles):
                choices = prod(comb(len(tiles) - sum(split[:place]), share) for place, share in enumerate(split))
                splits[split] = choices * self._ways(lot + 1, _less(needs, split))
        return splits

    def _random_deal(self, random: Random) -> tuple[Mask, ...]:
        hands = [0] * len(self._seats)
        needs = self._needs
        for lot, (_may_hold, tiles) in enumerate(self._lots):
            splits = self._splits[lot, needs]
            (split,) = random.choices(list(splits), weights=list(splits.values()))
            drawn = random.sample(tiles, sum(split))
            for place, share in enumerate(split):
                hands[place] += sum(drawn[:share])
                del drawn[:share]
            needs = _less(needs, split)
        return tuple(hands)


def _less(needs: _Needs, split: _Needs) -> _Needs:
    return tuple(need - share for need, share in zip(needs, split, strict=True))
