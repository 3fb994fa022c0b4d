#nullable enable
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.Events;

namespace Alife
{
    /// <summary>A member or a vehicle that is real. Its transform is reported in each frame, and destroying it takes it out of the world.</summary>
    public sealed class AlifeBody : MonoBehaviour
    {
        [Tooltip("Whether it follows its route by itself: with its NavMeshAgent if it has one, and otherwise in straight lines.")]
        [SerializeField] private bool followsRoute = true;

        [Tooltip("Raised when it dies. The remains are yours to destroy.")]
        [SerializeField] private UnityEvent died = new UnityEvent();

        private AlifeWorld? world;
        private NavMeshAgent? agent;
        private Place? destination;
        private bool isRiding;

        /// <summary>Its class, side, health, seat and route. It is set after <c>Awake</c> and before <c>Start</c>.</summary>
        public RealBody? Body { get; private set; }

        /// <summary>Raised when it dies. The remains are yours to destroy.</summary>
        public UnityEvent Died => died;

        internal void Attach(AlifeWorld owner, RealBody body)
        {
            (world, Body, body.Tag) = (owner, body, this);
            TryGetComponent(out agent);
            owner.Reporting += Report;
            transform.SetPositionAndRotation(body.Pose.ToPosition(), body.Pose.ToRotation());
            TakeSeat();
        }

        /// <summary>An agent is off while its body rides, and starts afresh from where that gets out.</summary>
        internal void TakeSeat()
        {
            if (Body == null || isRiding == (Body.Aboard != null))
            {
                return;
            }
            (isRiding, destination) = (!isRiding, null);
            transform.position = Body.Pose.ToPosition();
            if (agent != null)
            {
                agent.enabled = !isRiding;
            }
        }

        internal void Die()
        {
            if (agent != null)
            {
                agent.enabled = false;
            }
            died.Invoke();
        }

        internal void Remove()
        {
            Body = null;
            Destroy(gameObject);
        }

        private void Update()
        {
            if (Body == null || Body.IsDead || !followsRoute || world == null || !world.IsRunning)
            {
                return;
            }
            TakeSeat();
            if (agent != null && agent.enabled && agent.isOnNavMesh)
            {
                Steer(agent, Body);
                return;
            }
            Report();
            Body.Walk(Time.deltaTime);
            Vector3 step = Body.Pose.ToPosition() - transform.position;
            transform.position += step;
            step.y = 0;
            if (step != Vector3.zero)
            {
                transform.rotation = Quaternion.LookRotation(step);
            }
        }

        private void OnDestroy()
        {
            if (world != null)
            {
                world.Reporting -= Report;
            }
            Body?.Delete();
        }

        private void Steer(NavMeshAgent steered, RealBody body)
        {
            steered.speed = (float)body.Route.Speed;
            if (body.Goal != destination)
            {
                destination = body.Goal;
                steered.SetDestination(destination?.ToPosition() ?? transform.position);
            }
        }

        private void Report()
        {
            if (Body != null)
            {
                Body.Pose = transform.ToPlace();
            }
        }
    }
}
