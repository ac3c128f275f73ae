//! The second stage of building the trie: turns each prefix into a node of the double array.

use super::base_allocator::BaseAllocator;
use super::double_array::{Base, DoubleArray};
use super::letters::LetterNumbering;
use super::prefixes::{PrefixId, PrefixList};
use super::{LetterId, PackedNode, PointStorage};
use crate::simd::HugePageBuffer;

/// A long tile that can follow a prefix.
struct LongTileEdge {
    from: PrefixId,
    tile: LetterId,
}

/// It is `None` if the nodes need more bases than there are.
pub(super) fn lay_out(
    mut list: PrefixList,
    letters: &LetterNumbering,
) -> Option<(DoubleArray, PointStorage)> {
    let unit = list.point_unit;
    let points_fit_nodes = letters.len() <= PackedNode::MAX_LETTERS_WITH_POINTS
        && list.max_points / unit <= u8::MAX.into();
    // Nodes that boards reach often are placed first, and so share cache lines.
    let order = list.likeliest_first();
    let long_tile_edges = long_tile_edges(&list, letters);
    let prefixes = &mut list.prefixes[..];
    for edge in &long_tile_edges {
        prefixes[edge.from.index()].children_and_flag |= 1 << edge.tile.index();
    }

    let mut allocator = BaseAllocator::new(prefixes.len());
    let mut nodes = HugePageBuffer::<PackedNode>::new(allocator.capacity());
    let mut points_by_base = Vec::new();
    prefixes[PrefixId::ROOT.index()].set_base(Base::ROOT);
    for id in order {
        let prefix = prefixes[id.index()];
        let is_word = prefix.children_and_flag & PackedNode::IS_WORD != 0;
        let base = allocator.allocate(prefix.children_and_flag & !PackedNode::IS_WORD, is_word)?;
        if nodes.len() < allocator.capacity() {
            nodes = nodes.grown(allocator.capacity());
        }
        let mut point_units = 0;
        if points_fit_nodes {
            point_units = (prefix.points / unit) as u8;
        } else if is_word {
            points_by_base.resize(allocator.capacity(), 0);
            points_by_base[base.index()] = prefix.points;
        }
        let slot = prefixes[prefix.parent().index()].base().slot(prefix.last_letter());
        nodes[slot.index()] = PackedNode::new(prefix.children_and_flag, base, point_units);
        prefixes[id.index()].set_base(base);
    }
    for edge in long_tile_edges {
        fill_long_tile_slot(&mut nodes, letters, prefixes[edge.from.index()].base(), edge.tile);
    }

    nodes.truncate(allocator.greatest_base() + LetterId::COUNT);
    let points = if points_fit_nodes {
        PointStorage::InNodes { unit }
    } else {
        PointStorage::ByBase(points_by_base)
    };
    Some((DoubleArray::new(nodes), points))
}

fn long_tile_edges(list: &PrefixList, letters: &LetterNumbering) -> Vec<LongTileEdge> {
    let mut edges = Vec::new();
    for (tile, numbered) in letters.iter() {
        if numbered.spelling.len() > 1 {
            let ids: Vec<_> = numbered.spelling.iter().map(|&letter| letters.id(letter)).collect();
            edges
                .extend(list.followed_by(&ids).into_iter().map(|from| LongTileEdge { from, tile }));
        }
    }
    edges
}

/// A long tile's slot holds a copy of the node that its letters lead to from `parent`.
fn fill_long_tile_slot(
    nodes: &mut [PackedNode],
    letters: &LetterNumbering,
    parent: Base,
    tile: LetterId,
) {
    let mut node = PackedNode::new(0, parent, 0);
    for &letter in letters.spelling(tile) {
        node = nodes[node.payload().base().slot(letters.id(letter)).index()];
    }
    nodes[parent.slot(tile).index()] = node;
}
