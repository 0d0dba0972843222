from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec

from blackbeard_server.push.encryption import CURVE, encrypt


def raw(text):
    return urlsafe_b64decode(text + "==")


def test_the_example_of_rfc_8291_comes_out_byte_for_byte():
    sender = int.from_bytes(raw("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"))
    receiver = (
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
    )

    assert encrypt(
        b"When I grow up, I want to be a watermelon",
        raw(receiver),
        auth=raw("BTBZMqHH6r4Tts7J_aSIgg"),
        key=ec.derive_private_key(sender, CURVE),
        salt=raw("DGv6ra1nlYgDCS1FRnbzlw"),
    ) == raw(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )
