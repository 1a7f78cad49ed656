import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.PlayerChunkLoadEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerMoveEvent;
import net.minestom.server.event.server.ServerTickMonitorEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;
import net.minestom.server.instance.generator.GenerationUnit;
import net.minestom.server.network.packet.server.play.PlayerInfoUpdatePacket;
import net.minestom.server.network.packet.server.play.PlayerInfoUpdatePacket.Action;
import net.minestom.server.network.packet.server.play.PlayerInfoUpdatePacket.Entry;
import net.minestom.server.timer.TaskSchedule;
import net.minestom.server.utils.PacketSendingUtils;

/**
 * Minestom with players in camps, out of each other's sight. Arguments: the number of camps, and
 * the players in each. The number in a player's name says where it starts.
 *
 * <p>It computes no light, and its sheep have no physics. The tab list, entity tracking, compression and
 * keep-alives are Minestom's own. So are the tab list's latencies, but only with -Dstock=true.
 */
public final class Camps {
    static final int APART = 512;
    static final int CAMPS_IN_A_ROW = 8;
    static final int LENGTH = 32; // of a camp, along x
    static final int PLAYERS_IN_A_CHUNK_ROW = 64;
    static final int LATENCY_TICKS = 600;
    static final int SHEEP = 3; // in a camp: with five walkers, they make ten packets a tick
    static final Block[] VEINS = {
        Block.COAL_ORE, Block.IRON_ORE, Block.COPPER_ORE, Block.GOLD_ORE, Block.REDSTONE_ORE,
        Block.LAPIS_ORE, Block.DIAMOND_ORE, Block.GRANITE, Block.DIORITE, Block.ANDESITE, Block.TUFF,
        Block.GRAVEL, Block.DIRT, Block.CLAY, Block.CALCITE, Block.COBBLESTONE, Block.CAVE_AIR,
    };

    static final Set<Long> chunksSent = ConcurrentHashMap.newKeySet();
    static final Map<String, Double> walked = new ConcurrentHashMap<>();
    static final Map<UUID, Integer> latencies = new ConcurrentHashMap<>();
    static final AtomicLong ticks = new AtomicLong();

    public static void main(String[] args) {
        try {
            start(Integer.parseInt(args[0]), Integer.parseInt(args[1]));
            obey();
        } catch (Throwable error) {
            error.printStackTrace();
        }
        Runtime.getRuntime().halt(0);
    }

    static void start(int camps, int size) {
        var server = MinecraftServer.init();
        Events.reportErrors();
        MinecraftServer.setCompressionThreshold(256);
        var world = MinecraftServer.getInstanceManager().createInstanceContainer();
        world.setGenerator(Camps::generate);
        Players.admitPlayers(world);
        if (!Boolean.getBoolean("stock")) listLatenciesAsTheGameDoes();
        var events = MinecraftServer.getGlobalEventHandler();
        events.addListener(AsyncPlayerConfigurationEvent.class, event -> {
            int number = Integer.parseInt(event.getPlayer().getUsername().replaceAll("\\D", ""));
            event.getPlayer().setRespawnPoint(place(number - 1, size));
        });
        events.addListener(PlayerChunkLoadEvent.class,
                event -> chunksSent.add((long) event.getChunkX() * 1_000_003 + event.getChunkZ()));
        events.addListener(PlayerMoveEvent.class, event -> {
            Pos from = event.getPlayer().getPosition(), to = event.getNewPosition();
            double step = Math.hypot(to.x() - from.x(), to.z() - from.z());
            walked.merge(event.getPlayer().getUsername(), step, Double::sum);
        });
        events.addListener(PlayerDisconnectEvent.class,
                event -> Events.emit("leave", Map.of("name", event.getPlayer().getUsername())));
        events.addListener(ServerTickMonitorEvent.class, event -> ticks.incrementAndGet());
        for (int camp = 0; camp < camps; camp++) prepare(world, place(camp * size, size), size);
        server.start("127.0.0.1", 0);
        Events.emit("ready", Map.of("port", MinecraftServer.getServer().getPort()));
    }

    /** Minestom tells everyone of each keep-alive that is answered: for 1,000, 100,000 packets a second. */
    static void listLatenciesAsTheGameDoes() {
        var connections = MinecraftServer.getConnectionManager();
        connections.setPlayerProvider((link, profile) -> new Player(link, profile) {
            @Override
            public void kick(Component reason) {
                Events.kicked(this, reason);
                super.kick(reason);
            }

            @Override
            public void refreshLatency(int latency) {
                latencies.put(getUuid(), latency);
            }
        });
        MinecraftServer.getSchedulerManager().buildTask(() -> {
            var rows = latencies.entrySet().stream()
                    .map(each -> new Entry(each.getKey(), "", List.of(), true, each.getValue(), null, null, null, 0, true))
                    .toList();
            PacketSendingUtils.broadcastPlayPacket(new PlayerInfoUpdatePacket(EnumSet.of(Action.UPDATE_LATENCY), rows));
        }).repeat(TaskSchedule.tick(LATENCY_TICKS)).schedule();
    }

    static int rows(int size) {
        return Math.ceilDiv(size, PLAYERS_IN_A_CHUNK_ROW);
    }

    static Pos place(int number, int size) {
        int camp = number / size, seat = number % size;
        int x = camp % CAMPS_IN_A_ROW * APART + 2 + seat * 11 % (LENGTH - 4);
        int z = camp / CAMPS_IN_A_ROW * APART + 2 + seat * 5 % (16 * rows(size) - 4);
        return new Pos(x + 0.5, height(x, z), z + 0.5);
    }

    static void prepare(Instance world, Pos corner, int size) {
        int reach = Integer.getInteger("minestom.chunk-view-distance") + 1;
        for (int dx = -reach; dx < LENGTH / 16 + reach; dx++)
            for (int dz = -reach; dz < rows(size) + reach; dz++)
                world.loadChunk(corner.chunkX() + dx, corner.chunkZ() + dz).join();
        for (int sheep = 0; sheep < SHEEP; sheep++) graze(world, corner.add(0, 0, 4 * sheep));
    }

    static void graze(Instance world, Pos start) {
        var sheep = new Entity(EntityType.SHEEP) {
            {
                hasPhysics = false;
                setNoGravity(true);
            }

            @Override
            public void update(long time) {
                double x = start.x() + Math.abs(getAliveTicks() % 400 - 200) / 8.0;
                refreshPosition(start.withX(x).withY(height((int) x, start.blockZ())));
            }
        };
        sheep.setInstance(world, start).join();
    }

    /** Low hills, so that walkers have steps to jump. */
    static int height(int x, int z) {
        return 66 + (int) Math.round(1.4 * Math.sin(x / 9.0) + Math.sin(z / 13.0));
    }

    /** No two sections under ground are alike, or a client that stores by content would gain. */
    static void generate(GenerationUnit unit) {
        int left = unit.absoluteStart().blockX(), back = unit.absoluteStart().blockZ();
        var blocks = unit.modifier();
        var random = new SplittableRandom(left * 1_000_003L + back);
        blocks.fillHeight(-64, 0, Block.DEEPSLATE);
        blocks.fillHeight(0, 64, Block.STONE);
        for (int vein = 0; vein < 240; vein++) {
            var block = VEINS[random.nextInt(VEINS.length)];
            int x = left + random.nextInt(14), y = random.nextInt(-63, 58), z = back + random.nextInt(14);
            for (int n = 0; n < 8; n++)
                blocks.setBlock(x + random.nextInt(3), y + random.nextInt(3), z + random.nextInt(3), block);
        }
        for (int x = left; x < left + 16; x++)
            for (int z = back; z < back + 16; z++) {
                int top = height(x, z);
                for (int y = 63; y < top; y++) blocks.setBlock(x, y, z, y < top - 1 ? Block.DIRT : Block.GRASS_BLOCK);
                if (random.nextInt(8) == 0) blocks.setBlock(x, top, z, Block.SHORT_GRASS);
            }
    }

    /** The one command gives the totals so far. */
    static void obey() throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            var viewers = new HashMap<String, Integer>();
            for (Player player : MinecraftServer.getConnectionManager().getOnlinePlayers())
                viewers.put(player.getUsername(), player.getViewers().size());
            var totals = Map.of("ticks", ticks.get(), "chunks", chunksSent.size(), "walked", walked, "viewers", viewers);
            Events.emit("reply", Map.of("id", Events.GSON.fromJson(line, Request.class).id(), "result", totals));
        }
    }
}
