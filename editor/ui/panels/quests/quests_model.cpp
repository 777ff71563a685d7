#include "editor/ui/panels/quests/quests_model.h"

#include "editor/checks/pools.h"
#include "editor/story/graph.h"
#include "editor/ui/inspector/value_text.h"
#include "editor/ui/look/text.h"
#include "editor/ui/look/theme.h"
#include "runtime/base/wording.h"

namespace playbench::editor::ui {

namespace {

// QuestNode.qml draws by the same measures.
constexpr double nodeWidth = 216;
constexpr double titleHeight = 26;
constexpr double lineHeight = 17;

story::Graph graphOf(const GraphShape& shape) {
    story::Graph graph(shape.nodes.size());
    for (const auto& [from, to] : shape.edges) {
        graph[from].push_back(to);
    }
    return graph;
}

} // namespace

QuestsModel::QuestsModel(Document& document) : EditorModel(document) {
    connect(&document, &Document::questsProgressed, this, &EditorModel::refreshSoon);
}

void QuestsModel::select(int node) {
    document().select({quests_.at(node)});
}

void QuestsModel::follow(int node, int line) {
    document().reveal(Location(cards_.at(node).places.at(line)));
}

void QuestsModel::move(int node, double x, double y) {
    set({quests_.at(node), "/graph_position"},
        {{"x", numberJson(std::round(x))}, {"y", numberJson(std::round(y))}});
}

void QuestsModel::dropWire(int node, bool isFromOutput, double x, double y) {
    constexpr double reach = 10;
    const auto box = std::ranges::find_if(boxes_, [&](const QRectF& one) {
        return one.adjusted(-reach, 0, reach, 0).contains(x, y);
    });
    const int other = static_cast<int>(box - boxes_.begin());
    const std::pair edge = isFromOutput ? std::pair(node, other) : std::pair(other, node);
    if (box == boxes_.end() || other == node || std::ranges::count(shape_.edges, edge) != 0) {
        return;
    }
    const RecordKey& before = quests_[edge.first];
    const RecordKey& after = quests_[edge.second];
    if (leadsTo(edge.second, edge.first)) {
        Q_EMIT document().notified(qt(inQuotes(before.id) + " already needs " + inQuotes(after.id) +
                                      ", so neither could start."));
    } else if (apply(insertEntry(document().project(), after, "/prerequisites", SIZE_MAX,
                                 before.id))) {
        document().select({after});
    }
}

void QuestsModel::cutWire(int wire) {
    const auto [from, to] = shape_.edges.at(wire);
    const Json& list = listAt(document().resolved({quests_[to]}), "/prerequisites");
    apply(
        removeField(document().project(), quests_[to],
                    childPointer("/prerequisites",
                                 std::ranges::find(list, Json(quests_[from].id)) - list.begin())));
}

void QuestsModel::addObjective(int node) {
    const RecordKey quest = quests_.at(node);
    Json list = listAt(document().resolved({quest}), "/objectives");
    // Scripts name it, so it gets an id that can be read.
    std::string id;
    for (std::size_t number = list.size() + 1;
         id.empty() ||
         std::ranges::any_of(list, [&](const Json& one) { return textOf(one, "id") == id; });
         ++number) {
        id = "step_" + std::to_string(number);
    }
    list.push_back({{"id", id}});
    if (set({quest, "/objectives"}, list)) {
        document().reveal({quest, childPointer("/objectives", list.size() - 1) + "/description"});
    }
}

void QuestsModel::arrange() {
    std::vector<Location> positions;
    for (const RecordKey& quest : quests_) {
        if (document().authored({quest, "/graph_position"}) != nullptr) {
            positions.push_back({quest, "/graph_position"});
        }
    }
    apply(setFields(document().project(), positions, std::nullopt));
    refreshNow();
}

Location QuestsModel::placeToPlay() const {
    return {{"quests", selectedId_.toStdString()}};
}

QString QuestsModel::refresh(const content::ContentPtr& /*all*/) {
    readQuests();
    placeNodes();
    const auto chosen = std::ranges::find(quests_, document().selection().key);
    const int selected = chosen != quests_.end() ? static_cast<int>(chosen - quests_.begin()) : -1;
    selectedId_ = selected >= 0 ? qt(chosen->id) : "";
    selected_ = selected >= 0 ? boxes_[selected] : QRectF();
    RowModel::Rows nodes;
    for (int node = 0; node < std::ssize(quests_); ++node) {
        nodes.push_back(describe(node));
    }
    const std::vector<int> circles = story::componentsOf(graphOf(shape_));
    RowModel::Rows wires;
    for (const auto& [from, to] : shape_.edges) {
        const auto live = document().liveQuests().find(quests_[from].id);
        const bool isMet = live != document().liveQuests().end() && live->second.isComplete;
        const bool isBold = from == selected || to == selected;
        wires.push_back({qt(quests_[from].id + " " + quests_[to].id),
                         boxes_[from].topRight() + QPointF(0, titleHeight / 2),
                         boxes_[to].topLeft() + QPointF(0, titleHeight / 2),
                         circles[from] == circles[to]
                             ? theme().error
                             : (isMet ? theme().good : (isBold ? theme().accent : theme().muted)),
                         isBold});
    }
    nodes_->set(nodes);
    wires_->set(wires);
    return quests_.empty() ? "There is no quest yet. Press Ctrl+N to make one." : "";
}

void QuestsModel::readQuests() {
    const content::ContentPtr all = document().isOpen() ? document().lastGoodContent() : nullptr;
    if (std::exchange(linked_, all) != all && all) {
        links_ = story::linksOfQuests(*all);
    }
    quests_.clear();
    cards_.clear();
    shape_ = {};
    std::map<Json, int> nodes;
    for (const RecordPtr& record : document().project().records("quests")) {
        const auto quest =
            all ? all->find<content::QuestDef>(record->key.id) : content::Ref<content::QuestDef>();
        nodes[record->key.id] = static_cast<int>(quests_.size());
        quests_.push_back(record->key);
        cards_.push_back(cardOf(document(), record->key, quest ? &links_[quest.slot] : nullptr));
        shape_.nodes.emplace_back(
            nodeWidth,
            titleHeight + lineHeight * static_cast<double>(cards_.back().places.size()) + 8);
    }
    for (int node = 0; node < std::ssize(quests_); ++node) {
        for (const Json& id : listAt(document().resolved({quests_[node]}), "/prerequisites")) {
            if (nodes.contains(id)) {
                shape_.edges.emplace_back(nodes.at(id), node);
            }
        }
    }
}

void QuestsModel::placeNodes() {
    if (std::exchange(laidOut_, shape_) != shape_) {
        corners_ = layOut(shape_);
    }
    boxes_.clear();
    extent_ = {};
    isAnyMoved_ = false;
    for (std::size_t node = 0; node < quests_.size(); ++node) {
        const Json* kept = document().authored({quests_[node], "/graph_position"});
        boxes_.emplace_back(kept != nullptr ? QPointF(numberAt(kept, "/x"), numberAt(kept, "/y"))
                                            : corners_[node],
                            shape_.nodes[node]);
        extent_ |= boxes_.back();
        isAnyMoved_ = isAnyMoved_ || kept != nullptr;
    }
}

QVariantList QuestsModel::describe(int node) const {
    const RecordKey& quest = quests_[node];
    const FieldProblems problems = problemsAt(document(), {quest}, true);
    const auto live = document().liveQuests().find(quest.id);
    const bool isStarted = live != document().liveQuests().end();
    const bool isComplete = isStarted && live->second.isComplete;
    return {qt(quest.id),
            qt(document().nameOf(quest).empty() ? quest.id : document().nameOf(quest)),
            boxes_[node],
            isComplete ? "Complete" : (isStarted ? "Active" : ""),
            isComplete ? theme().good : theme().accent,
            problems.messages,
            theme().colorOf(problems.worst.value_or(Severity::Advice)),
            cards_[node].icons,
            cards_[node].labels,
            cards_[node].counts};
}

bool QuestsModel::leadsTo(int from, int to) const {
    std::vector<bool> leads(quests_.size());
    leads[to] = true;
    story::markAncestors(graphOf(shape_), leads);
    return leads[from];
}

} // namespace playbench::editor::ui
