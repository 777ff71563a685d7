#include "editor/ui/features/editors/prerequisites/prerequisites_model.h"

#include "editor/checks/pools.h"
#include "editor/story/graph.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/forms/value_text.h"
#include "runtime/base/wording.h"

namespace playbench::editor::ui {

namespace {

// GraphNode.qml draws by the same measures.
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

PrerequisitesModel::PrerequisitesModel(Document& document, std::string type)
    : EditorModel(document), type_(std::move(type)) {
    connect(&document, &Document::questsProgressed, this, &EditorModel::refreshSoon);
}

void PrerequisitesModel::select(int node) {
    document().select({records_.at(node)});
}

void PrerequisitesModel::follow(int node, int line) {
    document().reveal(Location(cards_.at(node).places.at(line)));
}

void PrerequisitesModel::move(int node, double x, double y) {
    set({records_.at(node), "/graph_position"},
        {{"x", numberJson(std::round(x))}, {"y", numberJson(std::round(y))}});
}

void PrerequisitesModel::dropWire(int node, bool isFromOutput, double x, double y) {
    constexpr double reach = 10;
    const auto box = std::ranges::find_if(boxes_, [&](const QRectF& one) {
        return one.adjusted(-reach, 0, reach, 0).contains(x, y);
    });
    const int other = static_cast<int>(box - boxes_.begin());
    const std::pair edge = isFromOutput ? std::pair(node, other) : std::pair(other, node);
    if (box == boxes_.end() || other == node || std::ranges::count(shape_.edges, edge) != 0) {
        return;
    }
    const RecordKey& before = records_[edge.first];
    const RecordKey& after = records_[edge.second];
    if (leadsTo(edge.second, edge.first)) {
        Q_EMIT document().notified(
            qt(inQuotes(before.id) + " already needs " + inQuotes(after.id) +
               (type_ == "quests" ? ", so neither could start." : ", so neither could be had.")));
    } else if (apply(insertEntry(document().project(), after, "/prerequisites", SIZE_MAX,
                                 before.id))) {
        document().select({after});
    }
}

void PrerequisitesModel::cutWire(int wire) {
    const auto [from, to] = shape_.edges.at(wire);
    const Json& list = listAt(document().resolved({records_[to]}), "/prerequisites");
    apply(
        removeField(document().project(), records_[to],
                    childPointer("/prerequisites",
                                 std::ranges::find(list, Json(records_[from].id)) - list.begin())));
}

void PrerequisitesModel::addObjective(int node) {
    const RecordKey quest = records_.at(node);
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

void PrerequisitesModel::arrange() {
    std::vector<Location> positions;
    for (const RecordKey& record : records_) {
        if (document().authored({record, "/graph_position"}) != nullptr) {
            positions.push_back({record, "/graph_position"});
        }
    }
    apply(setFields(document().project(), positions, std::nullopt));
    refreshNow();
}

Location PrerequisitesModel::placeToPlay() const {
    return {{type_, selectedId_.toStdString()}};
}

QString PrerequisitesModel::refresh(const content::ContentPtr& /*all*/) {
    singular_ = qt(document().project().catalog().singular(type_));
    readRecords();
    placeNodes();
    const auto chosen = std::ranges::find(records_, document().selection().key);
    const int selected =
        chosen != records_.end() ? static_cast<int>(chosen - records_.begin()) : -1;
    selectedId_ = selected >= 0 ? qt(chosen->id) : "";
    selected_ = selected >= 0 ? boxes_[selected] : QRectF();
    RowModel::Rows nodes;
    for (int node = 0; node < std::ssize(records_); ++node) {
        nodes.push_back(describe(node));
    }
    const std::vector<int> circles = story::componentsOf(graphOf(shape_));
    RowModel::Rows wires;
    for (const auto& [from, to] : shape_.edges) {
        const bool isMet = liveOf(from) != nullptr && liveOf(from)->isComplete;
        const bool isBold = from == selected || to == selected;
        wires.push_back({qt(records_[from].id + " " + records_[to].id),
                         boxes_[from].topRight() + QPointF(0, titleHeight / 2),
                         boxes_[to].topLeft() + QPointF(0, titleHeight / 2),
                         circles[from] == circles[to]
                             ? theme().error
                             : (isMet ? theme().good : (isBold ? theme().accent : theme().muted)),
                         isBold});
    }
    nodes_->set(nodes);
    wires_->set(wires);
    return records_.empty() ? "There is no " + singular_ + " yet. Press Ctrl+N to make one."
                            : QString();
}

void PrerequisitesModel::readRecords() {
    const content::ContentPtr all =
        document().isOpen() && type_ == "quests" ? document().lastGoodContent() : nullptr;
    if (std::exchange(linked_, all) != all && all) {
        links_ = story::linksOfQuests(*all);
    }
    records_.clear();
    cards_.clear();
    shape_ = {};
    std::map<Json, int> nodes;
    for (const RecordPtr& record : document().project().records(type_)) {
        const auto quest =
            all ? all->find<content::QuestDef>(record->key.id) : content::Ref<content::QuestDef>();
        nodes[record->key.id] = static_cast<int>(records_.size());
        records_.push_back(record->key);
        cards_.push_back(type_ == "quests" ? cardOf(document(), record->key,
                                                    quest ? &links_[quest.slot] : nullptr)
                                           : cardOfPower(document(), record->key));
        shape_.nodes.emplace_back(
            nodeWidth,
            titleHeight + lineHeight * static_cast<double>(cards_.back().places.size()) + 8);
    }
    for (int node = 0; node < std::ssize(records_); ++node) {
        for (const Json& id : listAt(document().resolved({records_[node]}), "/prerequisites")) {
            if (nodes.contains(id)) {
                shape_.edges.emplace_back(nodes.at(id), node);
            }
        }
    }
}

void PrerequisitesModel::placeNodes() {
    if (std::exchange(laidOut_, shape_) != shape_) {
        corners_ = layOut(shape_);
    }
    boxes_.clear();
    extent_ = {};
    isAnyMoved_ = false;
    for (std::size_t node = 0; node < records_.size(); ++node) {
        const Json* kept = document().authored({records_[node], "/graph_position"});
        boxes_.emplace_back(kept != nullptr ? QPointF(numberAt(kept, "/x"), numberAt(kept, "/y"))
                                            : corners_[node],
                            shape_.nodes[node]);
        extent_ |= boxes_.back();
        isAnyMoved_ = isAnyMoved_ || kept != nullptr;
    }
}

QVariantList PrerequisitesModel::describe(int node) const {
    const RecordKey& record = records_[node];
    const FieldProblems problems = problemsAt(document(), {record}, true);
    const bool isStarted = liveOf(node) != nullptr;
    const bool isComplete = isStarted && liveOf(node)->isComplete;
    return {qt(record.id),
            qt(document().nameOf(record).empty() ? record.id : document().nameOf(record)),
            boxes_[node],
            isComplete ? "Complete" : (isStarted ? "Active" : ""),
            isComplete ? theme().good : theme().accent,
            problems.messages,
            theme().colorOf(problems.worst.value_or(Severity::Advice)),
            cards_[node].icons,
            cards_[node].labels,
            cards_[node].counts};
}

bool PrerequisitesModel::leadsTo(int from, int to) const {
    std::vector<bool> leads(records_.size());
    leads[to] = true;
    story::markAncestors(graphOf(shape_), leads);
    return leads[from];
}

const LiveQuest* PrerequisitesModel::liveOf(int node) const {
    const auto live = document().liveQuests().find(records_[node].id);
    return type_ == "quests" && live != document().liveQuests().end() ? &live->second : nullptr;
}

extern void addPrerequisitesEditors(FeatureHost& host) {
    for (const char* type : {"quests", "upgrades", "skills"}) {
        host.addEditor({.title = "Graph",
                        .types = {type},
                        .qmlFile = "features/editors/prerequisites/PrerequisitesEditor.qml",
                        .makeModel = [type](Document& document) {
                            return new PrerequisitesModel(document, type);
                        }});
    }
}

} // namespace playbench::editor::ui
