#include "models/runtime/model_folder.h"

#include "core/base/byte_reader.h"

namespace sonde::models {
namespace {

constexpr const char* card_name = "model.json";
constexpr const char* weights_name = "weights.safetensors";
constexpr std::uint64_t limit_weights_bytes = 1ULL << 30U;

std::map<std::string, torch::Tensor> tensors_of(const torch::nn::Module& network) {
    std::map<std::string, torch::Tensor> tensors;
    for (const auto& item : network.named_parameters()) tensors[item.key()] = item.value();
    for (const auto& item : network.named_buffers()) tensors[item.key()] = item.value();
    return tensors;
}

// Half precision halves the file. Running statistics keep their range.
bool is_stored_as_half(const torch::Tensor& tensor) { return tensor.dim() > 1; }

}  // namespace

Json read_card(const Path& folder, const std::string& workspace) {
    if (!std::filesystem::exists(folder / card_name))
        throw Error("{}: not a model folder; it has no {}.", folder, card_name);
    Json card;
    read_json(folder / card_name, [&](const Json& json) {
        if (const int version = json.at("sonde_model"); version > model_format_version) {
            throw Error("{}: written by a newer Sonde (model format {}; this one reads up to {}). Update Sonde.",
                        folder, version, model_format_version);
        }
        if (const std::string own = json.at("workspace"); own != workspace) {
            throw Error("{}: this is a model for {}, not for {}.", folder, own, workspace);
        }
        card = json;
    });
    return card;
}

void read_weights(const Path& folder, torch::nn::Module& network) {
    const Path path = folder / weights_name;
    const std::string content = read_file(path, limit_weights_bytes);
    const ByteReader reader(content, path);
    const auto header_bytes = reader.at<std::uint64_t>(0);
    const torch::NoGradGuard no_gradients;
    try {
        const Json header = Json::parse(reader.bytes(sizeof(header_bytes), header_bytes));
        for (auto& [name, tensor] : tensors_of(network)) {
            const Json& entry = header.at(name);
            const std::string type = entry.at("dtype");
            if (entry.at("shape").get<std::vector<std::int64_t>>() != tensor.sizes().vec() ||
                (type != "F16" && type != "F32")) {
                throw Error("{}: the tensor {} does not fit the architecture in {}.", path, name, card_name);
            }
            const torch::Tensor stored = torch::empty(tensor.sizes(), type == "F16" ? torch::kHalf : torch::kFloat32);
            const std::size_t start =
                sizeof(header_bytes) + header_bytes + entry.at("data_offsets").at(0).get<std::size_t>();
            reader.bytes(start, stored.nbytes()).copy(static_cast<char*>(stored.data_ptr()), stored.nbytes());
            if (!stored.isfinite().all().item<bool>()) throw Error("{}: the tensor {} is damaged.", path, name);
            tensor.copy_(stored);
        }
    } catch (const Json::exception& error) {
        throw Error("{}: not the weights of this model, or damaged ones ({}).", path, error.what());
    }
}

void write_model(const Path& folder, Json card, const torch::nn::Module& network) {
    Json header = Json::object();
    std::string data;
    for (const auto& [name, tensor] : tensors_of(network)) {
        const bool is_half = is_stored_as_half(tensor);
        const torch::Tensor stored =
            tensor.detach().to(torch::kCPU, is_half ? torch::kHalf : torch::kFloat32).contiguous();
        header[name] = {{"dtype", is_half ? "F16" : "F32"},
                        {"shape", stored.sizes().vec()},
                        {"data_offsets", {data.size(), data.size() + stored.nbytes()}}};
        data.append(static_cast<const char*>(stored.data_ptr()), stored.nbytes());
    }
    std::string text = to_text(header);
    text.append((8 - text.size() % 8) % 8, ' ');
    const auto length = std::bit_cast<std::array<char, 8>>(static_cast<std::uint64_t>(text.size()));
    const std::string weights = std::string(length.data(), length.size()) + text + data;
    card["sonde_model"] = model_format_version;
    card["id"] = text_hash(weights).substr(0, 8);
    write_file(folder / weights_name, weights);
    write_file(folder / card_name, to_text(card, 2) + '\n');
}

}  // namespace sonde::models
