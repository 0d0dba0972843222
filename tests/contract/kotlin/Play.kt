// A client on the classes that the guide's Kotlin recipe generates. certify.sh runs it.
package blackbeard

import java.io.IOException
import java.net.URI
import java.net.http.HttpClient
import java.net.http.WebSocket
import java.util.concurrent.CompletionException
import java.util.concurrent.CompletionStage
import java.util.concurrent.LinkedBlockingQueue
import java.util.concurrent.TimeUnit.SECONDS
import kotlin.random.Random
import kotlin.system.exitProcess
import kotlinx.serialization.json.*

private const val QUIET_SECONDS = 5L
private val json = Json { ignoreUnknownKeys = true }
private val http = HttpClient.newHttpClient()

private class Link(url: String) : WebSocket.Listener, AutoCloseable {
    private val frames = LinkedBlockingQueue<String>()
    private val fragments = StringBuilder()
    val socket: WebSocket = http.newWebSocketBuilder().buildAsync(URI(url), this).join()

    inline fun <reified T> send(request: T) {
        socket.sendText(json.encodeToString(request), true).join()
    }

    fun receive(): JsonObject {
        val frame = frames.poll(QUIET_SECONDS, SECONDS) ?: run {
            send(Ping(type = PingType.Ping))
            frames.poll(QUIET_SECONDS, SECONDS)
        }
        if (frame.isNullOrEmpty()) throw IOException("The link is lost.")
        return json.parseToJsonElement(frame).jsonObject
    }

    override fun onText(socket: WebSocket, data: CharSequence, last: Boolean): CompletionStage<*>? {
        fragments.append(data)
        if (last) frames.put(fragments.toString()).also { fragments.clear() }
        socket.request(1)
        return null
    }

    override fun onClose(socket: WebSocket, code: Int, reason: String) = null.also { frames.put("") }

    override fun onError(socket: WebSocket, error: Throwable) = frames.put("")

    override fun close() = socket.abort()
}

private class Sitter(val url: String, val table: String) {
    var token: String? = null
    var failures = 0
    var view = JsonObject(emptyMap())
    var play: Play? = null

    fun playOut() {
        while (true) {
            try {
                Link(url).use(::converse)
            } catch (_: IOException) {
            } catch (_: CompletionException) {
            }
            Thread.sleep(Random.nextLong(minOf(500L shl minOf(failures++, 5), 10_000)))
        }
    }

    fun converse(link: Link) {
        // These two have no `id`, so their replies have `"re": null`.
        link.send(Hello(type = HelloType.Hello, protocol = 1, token = token, deltas = true))
        link.send(JoinTable(type = JoinTableType.JoinTable, table = table))
        while (true) {
            val frame = link.receive()
            when (frame.getValue("type").jsonPrimitive.content) {
                "welcome" -> {
                    token = json.decodeFromJsonElement<Welcome>(frame).token
                    failures = 0
                }
                "pong" -> json.decodeFromJsonElement<Pong>(frame)
                "ok" -> json.decodeFromJsonElement<Ok>(frame)
                "error" -> recover(link, json.decodeFromJsonElement<Error>(frame))
                "update" -> act(link, merge(frame))
            }
        }
    }

    fun merge(frame: JsonObject): Update {
        val sent = frame.getValue("view").jsonObject
        view = if (frame.getValue("resync").jsonPrimitive.boolean) sent else JsonObject(view + sent)
        return json.decodeFromJsonElement(JsonObject(frame + ("view" to view)))
    }

    fun act(link: Link, update: Update) {
        if (update.view.result != null) {
            println(json.encodeToString(update.view))
            exitProcess(0)
        }
        val card = update.you?.legal?.firstOrNull() ?: return
        val turn = update.view.turn!!.number
        if (!update.resync && turn == play?.turn) return
        play = Play(type = PlayType.Play, id = turn, table = table, turn = turn, card = card)
        link.send(play)
    }

    fun recover(link: Link, error: Error) {
        if (error.retryAfterMS != null) {
            Thread.sleep(error.retryAfterMS)
            if (error.re == play?.id) link.send(play) else throw IOException(error.message)
        } else if (error.table != null) {
            link.send(Watch(type = WatchType.Watch, table = error.table))
        } else {
            check(error.code in setOf("stale_turn", "wrong_status")) { error.message }
        }
    }
}

fun main() = Sitter(System.getenv("BLACKBEARD_URL"), System.getenv("BLACKBEARD_TABLE")).playOut()
