#include "editor/schema/compiling/compiler.h"

#include "editor/schema/compiling/composition.h"
#include "editor/schema/compiling/keywords.h"
#include "editor/schema/compiling/resources.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace playbench::schema {
namespace {

/// The schemas that apply to the very value that `node` applies to.
std::vector<const Node*> appliedInPlace(const Node& node) {
    std::vector<const Node*> nodes = {node.base, node.negated, node.condition, node.whenTrue,
                                      node.whenFalse};
    for (const auto* list : {&node.allOf, &node.anyOf, &node.oneOf}) {
        nodes.insert(nodes.end(), list->begin(), list->end());
    }
    for (const Dependency& dependency : node.dependencies) {
        nodes.push_back(dependency.node);
    }
    std::erase(nodes, nullptr);
    return nodes;
}

/// Null unless the schema, or what its `$ref` names, fixes the field `kind`.
const Json* kindOf(const Node& branch) {
    const Node* kind = findProperty(branch.properties, "kind");
    if (kind != nullptr && kind->constant) {
        return kind->constant.get();
    }
    return branch.base != nullptr ? kindOf(*branch.base) : nullptr;
}

void findVariants(Node& node) {
    if (node.types != types::object || std::ranges::count(node.required, "kind") == 0) {
        return;
    }
    for (const Node* branch : node.oneOf) {
        const Json* kind = kindOf(*branch);
        if (kind == nullptr || !kind->is_string() ||
            findProperty(node.variants, kind->get<std::string>()) != nullptr) {
            node.variants.clear();
            return;
        }
        node.variants.push_back({kind->get<std::string>(), branch});
    }
}

/// Those of the keywords that refer to another schema which this one has.
std::vector<const char*> referencesIn(const Source& source, Draft draft) {
    std::vector keywords = {"$ref", "$dynamicRef", "$recursiveRef"};
    std::erase_if(keywords,
                  [&](const char* one) { return findKeyword(source, one, draft) == nullptr; });
    return keywords;
}

bool hasSeveralRules(const Source& source) {
    return std::ranges::count_if(source.get_ref<const Source::object_t&>(),
                                 [](const auto& member) { return isRule(member.first); }) > 1;
}

class Compiler {
public:
    /// Each stage goes on past a faulty file, and no stage follows one that has found a fault.
    SchemaSet compileAll(const std::map<std::string, std::string>& files) {
        SchemaSet set = {.roots = {}, .nodes = nodes_};
        for (const auto& file : files) {
            attempt([&] { set.roots[file.first] = addFile(file.first, file.second); });
        }
        for (const bool areRead = faults_.empty(); areRead && !references_.empty();) {
            attempt([&] { follow(*references_.begin()->first); });
            std::ranges::for_each(std::exchange(chain_, {}),
                                  [&](Node* node) { references_.erase(node); });
        }
        forEachNode([&](Node& node) { depthOf(node, 0); });
        forEachNode(findVariants);
        Composer composer(*nodes_);
        forEachNode([&](Node& node) {
            if (faults_.empty() && isAtLeast(origins_.at(&node).draft, Draft::Of2019)) {
                composer.compose(node);
            }
        });
        return set;
    }

    const Faults& faults() const { return faults_; }

private:
    /// The dynamic anchors on the way to a schema; of two with one name, the outer. They decide
    /// what a `$dynamicRef` or `$recursiveRef` means, so a schema is compiled once for each scope.
    using Scope = SourcesByName;

    struct Reference {
        const Source* source = nullptr;
        const char* keyword = nullptr;
        const Scope* scope = nullptr;
        bool beingFollowed = false;
    };

    struct Origin {
        std::string file;
        Draft draft = Draft::Seven;
    };

    /// Blames the file that is being worked on for what `step` throws.
    void attempt(const std::function<void()>& step) {
        try {
            step();
        } catch (const InvalidSchema& failure) {
            faults_.emplace(file_, failure.what());
        } catch (const Source::exception& failure) {
            faults_.emplace(file_, std::string("A keyword has the wrong kind of value. ") +
                                       failure.what());
        }
    }

    /// A stage over the nodes that there are when it begins.
    void forEachNode(const std::function<void(Node&)>& step) {
        const std::size_t count = faults_.empty() ? nodes_->size() : 0;
        for (std::size_t index = 0; index < count; ++index) {
            Node& node = (*nodes_)[index];
            file_ = origins_.at(&node).file;
            attempt([&] { step(node); });
        }
    }

    const Node* addFile(const std::string& name, const std::string& text) {
        file_ = name;
        return nodeFor(resources_.addFile(name, parseSource(text)), *scopes_.emplace().first);
    }

    void countDynamic(std::size_t schemas) {
        constexpr std::size_t most = 100'000;
        dynamicCount_ += schemas;
        if (dynamicCount_ > most) {
            references_.clear();
            throw InvalidSchema(
                "Its dynamic anchors stand for more schemas than the limit of 100,000.");
        }
    }

    const Scope& scopeWithin(const Resource& resource, const Scope& outer) {
        const Scope*& known = innerScopes_[{&resource, &outer}];
        if (known == nullptr && !resource.dynamicAnchors.empty()) {
            countDynamic(outer.size() + resource.dynamicAnchors.size());
            Scope scope = outer;
            scope.insert(resource.dynamicAnchors.begin(), resource.dynamicAnchors.end());
            known = &*scopes_.insert(std::move(scope)).first;
        }
        return known != nullptr ? *known : outer;
    }

    Node& newNode(const Resource& resource) {
        Node& node = nodes_->emplace_back();
        origins_[&node] = {resource.file, resource.draft};
        return node;
    }

    Node* nodeFor(const Source& source, const Scope& outer) {
        if (!source.is_object() && !source.is_boolean()) {
            throw InvalidSchema("Expected a schema, but found " + inQuotes(source.dump()) + ".");
        }
        const Resource& resource = resources_.around(source);
        const Scope& scope = scopeWithin(resource, outer);
        if (const auto known = compiled_.find({&source, &scope}); known != compiled_.end()) {
            return known->second;
        }
        if (!scope.empty()) {
            countDynamic(1);
        }
        Node& node = newNode(resource);
        compiled_[{&source, &scope}] = &node;
        if (source.is_boolean()) {
            node.types = source.get<bool>() ? types::any : 0;
        } else {
            readInto(node, source, scope);
        }
        return &node;
    }

    void readInto(Node& node, const Source& source, const Scope& scope) {
        const Resource& resource = resources_.around(source);
        const std::vector<const char*> keywords = referencesIn(source, resource.draft);
        // Up to draft-07, a $ref hides the rules beside it.
        if (!keywords.empty() && (ignoresRefSiblings(resource.draft) || !hasSeveralRules(source))) {
            references_[&node] = {&source, keywords.front(), &scope};
            return;
        }
        readAnnotations(source, node);
        readConstraints(source, resource.draft, node,
                        [&](const Source& inner) { return nodeFor(inner, scope); });
        for (const char* keyword : keywords) {
            Node& target = newNode(resource);
            references_[&target] = {&source, keyword, &scope};
            (node.base == nullptr ? node.base : node.allOf.emplace_back()) = &target;
        }
    }

    /// The node that a `$ref` names, which may be another `$ref`.
    Node& targetOf(Reference& reference) {
        const Resource& resource = resources_.around(*reference.source);
        file_ = resource.file;
        const auto written = reference.source->at(reference.keyword).get<std::string>();
        if (std::exchange(reference.beingFollowed, true)) {
            throw InvalidSchema("The $ref " + inQuotes(written) + " leads back to itself.");
        }
        const Source* target = &resources_.locate(resource, written);
        const Scope& scope = *reference.scope;
        if (const std::string anchor = fragmentOf(written);
            std::string_view(reference.keyword) != "$ref" && scope.contains(anchor) &&
            resources_.around(*target).dynamicAnchors.contains(anchor)) {
            target = scope.at(anchor);
        }
        if (target->is_object()) {
            file_ = resources_.around(*target).file;
        }
        return *nodeFor(*target, scope);
    }

    /// Makes `first` a copy of what its `$ref` names, and so each `$ref` on the way there.
    void follow(Node& first) {
        constexpr std::size_t mostCopiedFields = 1'000'000;
        chain_ = {&first};
        while (references_.contains(chain_.back())) {
            chain_.push_back(&targetOf(references_.at(chain_.back())));
        }
        for (std::size_t index = chain_.size() - 1; index > 0; --index) {
            Node& node = *chain_[index - 1];
            node = *chain_[index];
            const Reference reference = references_.extract(&node).mapped();
            origins_.at(&node).draft = origins_.at(chain_[index]).draft;
            file_ = origins_.at(&node).file;
            readAnnotations(*reference.source, node);
            copiedFields_ +=
                node.properties.size() + node.required.size() + appliedInPlace(node).size();
        }
        if (copiedFields_ > mostCopiedFields) {
            references_.clear();
            throw InvalidSchema("Its $refs stand for more fields than the limit of 1,000,000.");
        }
    }

    /// How many schemas, one within the other, the node applies to the same value. `above` counts
    /// those around it.
    int depthOf(const Node& node, int above) {
        constexpr int unfinished = -1;
        const auto [known, isNew] = depths_.emplace(&node, unfinished);
        if (!isNew && known->second == unfinished) {
            throw InvalidSchema("A schema applies itself to the same value without end.");
        }
        if (above + known->second > limits::nesting) {
            throw InvalidSchema(
                "Schemas apply each other to one value more deeply than the limit of 64.");
        }
        if (isNew) {
            int depth = 0;
            for (const Node* inner : appliedInPlace(node)) {
                depth = std::max(depth, 1 + depthOf(*inner, above + 1));
            }
            known->second = depth;
        }
        return known->second;
    }

    Faults faults_;
    std::string file_;
    /// The `$ref`s that are being followed, and where they end.
    std::vector<Node*> chain_;
    Resources resources_;
    std::shared_ptr<std::deque<Node>> nodes_ = std::make_shared<std::deque<Node>>();
    std::map<std::pair<const Source*, const Scope*>, Node*> compiled_;
    std::map<const Node*, Origin> origins_;
    std::set<Scope> scopes_;
    std::map<std::pair<const Resource*, const Scope*>, const Scope*> innerScopes_;
    std::map<Node*, Reference> references_;
    std::map<const Node*, int> depths_;
    std::size_t copiedFields_ = 0;
    std::size_t dynamicCount_ = 0;
};

} // namespace

Result<SchemaSet> compile(const std::map<std::string, std::string>& files, Faults* faults) {
    Compiler compiler;
    SchemaSet set = compiler.compileAll(files);
    if (compiler.faults().empty()) {
        return set;
    }
    if (faults != nullptr) {
        *faults = compiler.faults();
    }
    const auto& [file, message] = *compiler.faults().begin();
    return Error{file + ": " + message};
}

} // namespace playbench::schema
