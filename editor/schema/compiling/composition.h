#pragma once

#include "editor/schema/node.h"

#include <deque>
#include <map>

namespace playbench::schema {

/// Gives a node the fields, limits and annotations of its `base` and `allOf`, because forms, tables
/// and defaults look at one node for each value. The result only describes values. What judges them
/// is kept as `Node::written`.
class Composer {
public:
    /// The nodes that it makes are added to `nodes`.
    explicit Composer(std::deque<Node>& nodes) : nodes_(nodes) {}

    /// All references must have been followed. Throws InvalidSchema past a limit.
    void compose(Node& node);

private:
    using Parts = std::vector<const Node*>;

    void composeOne(Node& node);
    void joinFields(Node& node, const Parts& parts);
    void joinOthers(Node& node, const Parts& parts);
    /// One schema for a value that all of these describe. Null if all are null.
    const Node* join(const Parts& schemas);
    void spend(std::size_t fields);

    std::deque<Node>& nodes_;
    /// Each is made once, so that a schema that holds itself comes to an end.
    std::map<Parts, const Node*> joined_;
    /// Joined nodes that are yet to be composed.
    std::vector<Node*> waiting_;
    std::size_t spent_ = 0;
};

/// The node whose own `properties` order the keys in a record's file.
const Node& layoutOf(const Node& node);

} // namespace playbench::schema
