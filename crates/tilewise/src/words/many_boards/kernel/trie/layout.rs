//! The second stage of building the trie: turns each prefix into a node of the double array.

use super::base_allocator::BaseAllocator;
use super::letters::LetterNumbering;
use super::prefixes::{PrefixId, PrefixList};
use super::{Base, DoubleArray, LetterId, NodePayload, PackedNode, PointStorage};
use crate::simd::HugePageBuffer;

/// A tile of several letters that has an id of its own.
struct NumberedTile {
    id: LetterId,
    letters: Vec<LetterId>,
    /// The prefixes that it can follow.
    parents: Vec<PrefixId>,
}

/// It is `None` if the nodes need more bases than there are.
pub(super) fn lay_out(
    mut list: PrefixList,
    letters: &LetterNumbering,
) -> Option<(DoubleArray, PointStorage)> {
    // Nodes that boards reach often are placed first, and so share cache lines.
    let order = list.likeliest_first();
    let tiles = numbered_tiles(&list, letters);
    let prefixes = &mut list.prefixes[..];
    let mut edges = prefixes.len();
    for tile in &tiles {
        edges += tile.parents.len();
        for parent in &tile.parents {
            prefixes[parent.index()].children |= tile.id.mask();
        }
    }
    let unit = list.point_unit;
    // The gaps between nodes take a few slots in a hundred, so twice the edges is room enough.
    let points_fit_nodes = 2 * edges < Base::LIMIT_WITH_POINTS
        && list.max_points / unit <= NodePayload::MAX_POINT_UNITS;
    let base_limit = if points_fit_nodes { Base::LIMIT_WITH_POINTS } else { Base::LIMIT };

    let mut allocator = BaseAllocator::new(edges, base_limit);
    let mut nodes = HugePageBuffer::<PackedNode>::new(allocator.capacity());
    let mut points_by_base = Vec::new();
    prefixes[PrefixId::ROOT.index()].set_base(Base::ROOT);
    for id in order {
        let prefix = prefixes[id.index()];
        let base = allocator.allocate(prefix.children.into(), prefix.is_word())?;
        if nodes.len() < allocator.capacity() {
            nodes = nodes.grown(allocator.capacity());
        }
        let mut point_units = 0;
        if points_fit_nodes {
            point_units = prefix.points / unit;
        } else if prefix.is_word() {
            points_by_base.resize(allocator.capacity(), 0);
            points_by_base[base.index()] = prefix.points;
        }
        let slot = prefixes[prefix.parent().index()].base().slot(prefix.last_letter());
        let payload = NodePayload::new(base, point_units, prefix.is_word());
        nodes[slot] = PackedNode::new(prefix.children, payload);
        prefixes[id.index()].set_base(base);
    }
    for tile in &tiles {
        for parent in &tile.parents {
            fill_tile_slot(&mut nodes, base_limit, prefixes[parent.index()].base(), tile);
        }
    }

    nodes.truncate(allocator.greatest_base() + LetterId::COUNT);
    let points = if points_fit_nodes {
        PointStorage::InNodes { unit }
    } else {
        PointStorage::ByBase(points_by_base)
    };
    Some((DoubleArray::new(nodes, base_limit, prefixes[PrefixId::ROOT.index()].children), points))
}

fn numbered_tiles(list: &PrefixList, numbering: &LetterNumbering) -> Vec<NumberedTile> {
    let mut tiles = Vec::new();
    for (id, tile) in numbering.numbered_tiles() {
        let letters = numbering.ids_of_letters(tile.iter().copied());
        let letters = letters.expect("a tile has an id only if all its letters do");
        tiles.push(NumberedTile { id, parents: list.followed_by(&letters), letters });
    }
    tiles
}

/// A tile's slot holds a copy of the node that its letters lead to from `parent`.
fn fill_tile_slot(nodes: &mut [PackedNode], base_limit: usize, parent: Base, tile: &NumberedTile) {
    let mut node = PackedNode::EMPTY;
    let mut base = parent;
    for &letter in &tile.letters {
        node = nodes[base.slot(letter)];
        base = Base(node.payload().0 % base_limit as u32);
    }
    nodes[parent.slot(tile.id)] = node;
}
