#include "editor/schema/compiler.h"

#include "editor/schema/keywords.h"
#include "runtime/base/wording.h"

#include <QUrl>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::schema {
namespace {

/// A URI, split into the document and the unescaped fragment.
struct Address {
    std::string document;
    std::string fragment;

    auto operator<=>(const Address&) const = default;
};

Address resolveAddress(const std::string& base, const std::string& reference) {
    const std::size_t hash = std::min(reference.find('#'), reference.size());
    const QUrl relative(QString::fromStdString(reference.substr(0, hash)));
    const std::string fragment = reference.substr(std::min(hash + 1, reference.size()));
    return {hash == 0
                ? base
                : QUrl(QString::fromStdString(base)).resolved(relative).toString().toStdString(),
            QByteArray::fromPercentEncoding(QByteArray::fromStdString(fragment)).toStdString()};
}

/// The schemas that apply to the very value that `node` applies to.
std::vector<const Node*> appliedInPlace(const Node& node) {
    std::vector<const Node*> nodes = {node.negated, node.condition, node.whenTrue, node.whenFalse};
    for (const auto* list : {&node.allOf, &node.anyOf, &node.oneOf}) {
        nodes.insert(nodes.end(), list->begin(), list->end());
    }
    for (const Dependency& dependency : node.dependencies) {
        nodes.push_back(dependency.node);
    }
    std::erase(nodes, nullptr);
    return nodes;
}

void findVariants(Node& node) {
    if (node.types != types::object || std::ranges::count(node.required, "kind") == 0) {
        return;
    }
    for (const Node* branch : node.oneOf) {
        const Node* kind = findProperty(branch->properties, "kind");
        if (kind == nullptr || !kind->constant || !kind->constant->is_string() ||
            findProperty(node.variants, kind->constant->get<std::string>()) != nullptr) {
            node.variants.clear();
            return;
        }
        node.variants.push_back({kind->constant->get<std::string>(), branch});
    }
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
        if (faults_.empty()) {
            for (Node& node : *nodes_) {
                file_ = fileOf_.at(&node);
                findVariants(node);
                attempt([&] { depthOf(node, 0); });
            }
        }
        return set;
    }

    const Faults& faults() const { return faults_; }

private:
    struct Reference {
        const Source* source = nullptr;
        std::string base;
        std::string file;
        bool beingFollowed = false;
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

    const Node* addFile(const std::string& name, const std::string& text) {
        file_ = name;
        const Source& source = sources_.emplace_back(parseSource(text));
        const std::string base = "file:///" + name;
        addressed_[{base, ""}] = &source;
        return nodeFor(source, base);
    }

    Node* nodeFor(const Source& source, std::string base) {
        if (const auto known = compiled_.find(&source); known != compiled_.end()) {
            return known->second;
        }
        Node& node = nodes_->emplace_back();
        compiled_[&source] = &node;
        fileOf_[&node] = file_;
        if (source.is_boolean()) {
            node.types = source.get<bool>() ? types::any : 0;
        } else if (!source.is_object()) {
            throw InvalidSchema("Expected a schema, but found " + inQuotes(source.dump()) + ".");
        } else if (source.contains("$ref")) {
            references_[&node] = {&source, base, file_};
        } else {
            if (source.contains("$id")) {
                const Address address = resolveAddress(base, source["$id"].get<std::string>());
                addressed_[address] = &source;
                base = address.document;
            }
            readAnnotations(source, node);
            readConstraints(source, node,
                            [&](const Source& inner) { return nodeFor(inner, base); });
        }
        return &node;
    }

    const Source* locate(const Address& address) const {
        const bool isPointer = address.fragment.starts_with('/');
        const auto found = addressed_.find({address.document, isPointer ? "" : address.fragment});
        if (found == addressed_.end()) {
            return nullptr;
        }
        const Source::json_pointer pointer(isPointer ? address.fragment : "");
        return found->second->contains(pointer) ? &found->second->at(pointer) : nullptr;
    }

    /// The node that a `$ref` names, which may be another `$ref`.
    Node& targetOf(Reference& reference) {
        file_ = reference.file;
        const auto written = reference.source->at("$ref").get<std::string>();
        if (std::exchange(reference.beingFollowed, true)) {
            throw InvalidSchema("The $ref " + inQuotes(written) + " leads back to itself.");
        }
        const Address address = resolveAddress(reference.base, written);
        const Source* source = locate(address);
        if (source == nullptr) {
            throw InvalidSchema("The $ref " + inQuotes(written) +
                                " names nothing in these schemas, and nothing is downloaded.");
        }
        return *nodeFor(*source, address.document);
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
            file_ = reference.file;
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
    std::deque<Source> sources_;
    std::shared_ptr<std::deque<Node>> nodes_ = std::make_shared<std::deque<Node>>();
    std::map<const Source*, Node*> compiled_;
    std::map<const Node*, std::string> fileOf_;
    std::map<Address, const Source*> addressed_;
    std::map<Node*, Reference> references_;
    std::map<const Node*, int> depths_;
    std::size_t copiedFields_ = 0;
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
