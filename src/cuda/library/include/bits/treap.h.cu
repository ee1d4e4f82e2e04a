// The index of an ordered set or map: a search tree that stays shallow by also being a heap of random priorities.
#include <bits/keyed.h>

namespace std {

struct __tree_link : __link {
  __tree_link* parent = nullptr;
  // The lesser, and the greater.
  __tree_link* children[2] = {nullptr, nullptr};
  unsigned priority = 0;
};

template <typename Key, typename T, typename Compare> class __treap : public __ring<T, __tree_link> {
  __tree_link* root = nullptr;
  unsigned random = 1;

 public:
  typedef Compare Rule;
  typedef __node<T, __tree_link> Node;
  typedef __ring_iterator<T, Node> iterator;

  explicit __treap(const Compare& rule) : rule(rule) {}

  iterator lower_bound(const Key& key) const {
    return firstWhere([&](const Key& each) { return !rule(each, key); });
  }
  iterator upper_bound(const Key& key) const {
    return firstWhere([&](const Key& each) { return rule(key, each); });
  }
  pair<iterator, iterator> equal_range(const Key& key) const { return {lower_bound(key), upper_bound(key)}; }

  void clear() {
    this->dropAll();
    root = nullptr;
  }
  void swap(__treap& other) {
    this->swapRings(other);
    std::swap(root, other.root);
    std::swap(rule, other.rule);
  }

 protected:
  mutable Compare rule;

  static const char* missingKey() { return "map::at"; }

  __link* locate(const Key& key) const {
    __link* link = lower_bound(key).link;
    return link->isEnd || rule(key, keyAt(link)) ? this->end().link : link;
  }

  void copy(const __treap& other) {
    for (const T& value : other) attach(this->makeNode(value));
  }

  // It becomes a leaf, after any equal keys, and rises to its priority.
  iterator attach(Node* node) {
    __link* successor = &this->ends;
    __tree_link** slot = &root;
    while (*slot) {
      node->parent = *slot;
      bool isLess = rule(keyAt(node), keyAt(*slot));
      if (isLess) successor = *slot;
      slot = &node->parent->children[!isLess];
    }
    *slot = node;
    random = random * 1664525 + 1013904223;
    node->priority = random;
    while (node->parent && node->parent->priority < node->priority) raise(node);
    return this->add(node, successor);
  }

  // It sinks until it is a leaf.
  void detach(__tree_link* node) {
    for (__tree_link** below = node->children; below[0] || below[1];)
      raise(below[!below[0] || (below[1] && below[0]->priority < below[1]->priority)]);
    slotOf(node) = nullptr;
  }

 private:
  static const Key& keyAt(__link* link) { return __key_of<Key>(static_cast<Node*>(link)->value); }

  template <typename P> iterator firstWhere(P holds) const {
    __link* found = this->end().link;
    for (__tree_link* at = root; at;) {
      bool isCandidate = holds(keyAt(at));
      if (isCandidate) found = at;
      at = at->children[!isCandidate];
    }
    return iterator(found);
  }

  __tree_link*& slotOf(__tree_link* node) {
    if (!node->parent) return root;
    return node->parent->children[node->parent->children[1] == node];
  }

  // A rotation, after which its parent is its child.
  void raise(__tree_link* node) {
    __tree_link* parent = node->parent;
    bool side = parent->children[1] == node;
    __tree_link* inner = node->children[!side];
    slotOf(parent) = node;
    node->parent = parent->parent;
    node->children[!side] = parent;
    parent->parent = node;
    parent->children[side] = inner;
    if (inner) inner->parent = parent;
  }
};

}  // namespace std
